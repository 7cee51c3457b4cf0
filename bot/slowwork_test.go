package bot_test

import (
	"context"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

func TestAnExportThatWaitsOnRedisHoldsUpNoHint(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 5, 100) // a size whose hints load no file
	r.score(bob, 4, 100)
	// The hint is stored, and then held back until the exports are waiting.
	release := make(chan struct{})
	r.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{HoldReply: release} })
	hint := ada.Run("/2048 hint")
	hint.Answer()
	r.SetFaults(nil)
	r.proxy.Hang()
	var exports []simtest.Interaction
	for range runtime.GOMAXPROCS(0) { // more than there are workers
		exports = append(exports, bob.Run("/2048 export"))
		exports[len(exports)-1].Answer()
	}
	close(release)
	r.whispers(hint, "Best move")
	r.proxy.Restore()
	for _, export := range exports {
		equal(t, "files of an export", len(export.Reply().Attachments), 1)
	}
}

// slowHost uses up most of an input's time after its load, as a long replay does on a busy machine.
// Its commit then takes longer than what is left.
type slowHost struct{}

func (slowHost) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (slowHost) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }
func (slowHost) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		if commands[0].Name() != "hmget" {
			time.Sleep(500 * time.Millisecond)
			return next(ctx, commands)
		}
		deadline, _ := ctx.Deadline()
		defer func() { time.Sleep(time.Until(deadline) - 450*time.Millisecond) }()
		return next(ctx, commands)
	}
}

func TestAnUndoAtMove240000IsNotBlamedOnRedis(t *testing.T) {
	skipIfShort(t)
	r := startRig(t)
	ada := r.Player("ada")
	directions := engine.Directions()
	r.plantGame(ada, must(engine.NewGame(engine.Seed{1}, engine.MaxSize))(t), slices.Repeat(directions[:], 61_000))
	moves := r.game(ada).Moves
	equal(t, "the game is long enough", moves >= 240_000, true)
	m := ada.Click(ada.Run("/2048 play size:8").Reply(), "Undo").Reply()
	ada.Click(m, "Yes, undo")
	r.awaitText(m, "Took back a move")

	client := r.redis.Client(t)
	client.AddHook(slowHost{})
	stored, _ := r.stored(ada)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	outcome, err := play.New(storage.New(client), r.Now).Undo(ctx, play.Input{Seat: stored.Seat, ID: 1}, play.Board{Game: stored.ID, View: stored.Live}, true)
	equal(t, "its time ran out", ctx.Err(), context.DeadlineExceeded)
	equal(t, "error", err, nil)
	equal(t, "effect", outcome.Effect, match.Undone)
	equal(t, "moves", r.game(ada).Moves, moves-2)
}
