package bot_test

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/report"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

func TestAnExportThatWaitsOnRedisHoldsUpNoHint(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 5, 100) // a size whose hints load no file
	r.hint(ada)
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
	r.says(hint.Reply(), "💡 **")
	r.proxy.Restore()
	for _, export := range exports {
		expect.Equal(t, "files of an export", len(export.Reply().Attachments), 1)
	}
}

// almostOut is a context whose deadline is always a moment away, as after a long replay on a busy
// machine. The test decides when it passes.
type almostOut struct{ context.Context }

func (almostOut) Deadline() (time.Time, bool) { return time.Now().Add(450 * time.Millisecond), true }

func TestAnUndoAtMove240000IsNotBlamedOnRedis(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	directions := engine.Directions()
	r.plantGame(ada, expect.Must(engine.NewGame(engine.Seed{1}, engine.MaxSize))(t), slices.Repeat(directions[:], 61_000))
	moves := r.game(ada).Moves
	expect.Equal(t, "the game is long enough", moves >= 240_000, true)
	m := ada.Click(ada.Run("/2048 play size:8").Reply(), "↩️").Reply()
	ada.Click(m, "Yes, undo")
	r.awaitText(m, "practice")

	ctx, runOut := context.WithCancelCause(t.Context())
	defer runOut(nil)
	client := r.redis.Client(t)
	client.AddHook(redistest.Hook(func(ctx context.Context, commands []redis.Cmder, send func(context.Context) error) error {
		if !strings.HasPrefix(commands[0].Name(), "eval") {
			return send(context.WithoutCancel(ctx)) // the load has all the time that it needs
		}
		runOut(context.DeadlineExceeded) // just as the commit is sent
		return cmp.Or(ctx.Err(), send(ctx))
	}))
	stored, _ := r.stored(ada)
	input, board := play.Input{PlayerID: stored.PlayerID, ID: 1}, play.Board{Game: stored.ID, View: stored.Live}
	outcome, err := play.New(storage.New(client), r.Now, play.Host{}).Undo(almostOut{ctx}, input, board, true)
	expect.Equal(t, "its time ran out", context.Cause(ctx), context.DeadlineExceeded)
	expect.Equal(t, "error", err, nil)
	expect.Equal(t, "effect", outcome.Effect, report.Undone)
	expect.Equal(t, "moves", r.game(ada).Moves, moves-2)
}

func TestACooldownGivesItsReason(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 1000
	r.start()
	ada := r.Player("ada")
	r.whispers(ada.Run("/2048 replay"), "No finished game")
	ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	expect.Equal(t, "pictures after a failed attempt", len(ada.Run("/2048 replay").Reply().Attachments), 1)
	r.whispers(ada.Run("/2048 replay"), "Replays take time", "seconds")
}
