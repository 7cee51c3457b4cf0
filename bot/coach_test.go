package bot_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

func TestTheHintButtonAsksOnceAndFreezesTheScore(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Click(r.score(ada, 5, 100), "Hint").Reply()
	r.says(m, "Take a hint")
	stored, _ := r.stored(ada)
	expect.Equal(t, "status while asking", stored.Status, match.Ranked)

	for _, button := range []string{"Yes, hint", "Hint"} {
		hint := ada.Click(m, button).FollowUp(0)
		r.says(hint, "Best move: ")
		expect.Equal(t, "the hint is private", hint.Private(), true)
		r.says(r.Current(m), "practice")
	}
	ada.Run("/2048 move moves:ldru*10").Reply()
	r.says(ada.Run("/2048 leaderboard").Reply(), "**100**")
}

func TestTheHintCommandNamesALegalMoveOnEverySize(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.whispers(ada.Run("/2048 hint"), "no game")
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		ada := r.inNewServer(ada) // with one game, the command need not ask which
		r.plant(ada, corner(size, strings.Fields("2 4 8 16 32 64 128 256")[:size]...), 0)
		in := ada.Run("/2048 hint")
		expect.Equal(t, "first answer", in.Answer().Type, simulator.DeferredReply)
		r.whispers(in, "Best move: down", "No other move")
		stored, _ := r.stored(ada)
		expect.Equal(t, "status", stored.Status, match.Practice)
	}
	r.plant(ada, "2 . . / . 4 . / . . .", 0)
	hint := ada.Run("/2048 hint").Reply()
	r.says(hint, left, up, down, right)
}

// plantFinished stores a seeded game played by rote to its end.
func (r *rig) plantFinished(p simtest.Player, size int) engine.Game {
	r.t.Helper()
	opening := expect.Must(engine.NewGame(engine.Seed{7}, size))(r.t)
	r.plantGame(p, opening, rote(opening, engine.MaxActions))
	return r.game(p)
}

// rote takes the four directions in turn, to the end of a game or until that many have moved.
func rote(game engine.Game, most int) []engine.Direction {
	var moves []engine.Direction
	for !game.Over() && game.Moves < most {
		moves = append(moves, engine.Directions()[len(moves)%4])
		game, _ = game.Play(moves[len(moves)-1]) // a blocked move leaves it as it is
	}
	return moves
}

func TestAReviewShowsCostlyMovesToTryAgain(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	r.plantFinished(ada, 5)
	r.whispers(ada.Run("/2048 review"), "size 3 or 4")
	finished := r.plantFinished(ada, 3)
	own := r.step(ada, ada.Run("/2048 play size:3").Reply(), 2)

	review := r.whispers(ada.Run("/2048 review"), "Accuracy", "It gave away")
	expect.Equal(t, "pictures", len(review.Attachments), len(review.Embeds))
	for _, picture := range review.Attachments {
		expect.Must(png.Decode(bytes.NewReader(picture.Data)))(t)
	}
	expect.Equal(t, "the chart is described", strings.Contains(review.Attachments[0].Description, "chart"), true)
	if shown := len(review.Buttons()); shown < 1 || shown > 3 || shown != len(review.Embeds)-1 {
		t.Fatalf("%d buttons for %d embeds", shown, len(review.Embeds))
	}
	for i, button := range review.Buttons() {
		costly := review.Embeds[i+1]
		if played, better := costly.Fields[0].Value, costly.Fields[1].Value; played == better {
			t.Errorf("played and better are both %s", played)
		}
		sandbox := r.whispers(ada.ClickID(review, button.CustomID), "from a review", "practice")
		_, rows, _ := strings.Cut(review.Attachments[i+1].Description, "Row 1:")
		rows = strings.NewReplacer("Row 2:", "\n", "Row 3:", "\n", ".", "", "all empty", "0 0 0", "empty", "0").Replace(rows)
		expect.Equal(t, "position", r.shown(sandbox), r.shown(simulator.Message{Content: rows}))
		if r.game(ada).Seed == finished.Seed {
			t.Error("the sandbox has the reviewed game's seed")
		}
		r.finish(ada)
	}
	expect.Equal(t, "the player's own game", r.step(ada, own, 1).Field("Moves"), "3")
	expect.Equal(t, "games that count", ada.Run("/2048 stats").Reply().Field("Games"), "3")
	r.says(ada.Run("/2048 leaderboard size:3").Reply(), fmt.Sprintf("**%d**", finished.Score))
}

func TestTriedPositionsDoNotDisplaceThePlayersOwnGames(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 3) // holds the record, which is kept anyway
	finished := r.plantFinished(ada, 3)
	review := ada.Run("/2048 review").Reply()
	for range match.KeptGames + 1 {
		r.step(ada, r.whispers(ada.ClickID(review, review.Buttons()[0].CustomID), "from a review"), 1)
	}
	expect.Equal(t, "moves of the game reviewed", ada.Run("/2048 review").Reply().Field("Moves"), fmt.Sprint(finished.Moves))
}

func TestOnlySmallFinishedGamesHaveAReviewButton(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	older := r.score(ada, 5, 100)
	ada.Click(ada.Click(ada.Run("/2048 play").Reply(), "New").Reply(), "Start over").Answer()
	expect.Equal(t, "size 5", buttons(ada.Click(older, down).Reply()), "⬅️ ⬆️ ⬇️ ➡️ / Replay New")
	ada.Run("/2048 play size:3").Reply()
	r.whispers(ada.Click(r.finish(ada), "Review"), "Accuracy")
}

func TestSlowWorkHasACooldownPerUser(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 1000
	var now atomic.Int64
	now.Store(r.Now().Unix())
	r.config.Now = func() time.Time { return time.Unix(now.Load(), 0) }
	r.start()
	ada, bob := r.Player("ada"), r.Player("bob")
	r.whispers(ada.Run("/2048 replay"), "no finished game") // which starts no cooldown
	r.plantFinished(ada, 3)
	r.plantFinished(bob, 3)
	r.says(ada.Run("/2048 replay").Reply(), "Replay")
	r.whispers(ada.Run("/2048 replay"), "again in 15 seconds")
	r.says(bob.Run("/2048 replay").Reply(), "Replay")
	now.Add(15)
	r.says(ada.Run("/2048 replay").Reply(), "Replay")
}

func TestAFullPoolSaysBusyAndCostsNoRanking(t *testing.T) {
	r := startRig(t)
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	m := r.score(ada, 5, 100)
	r.score(bob, 3, 100)
	r.score(eve, 3, 100)
	// A job keeps its slot until its deferral is confirmed, so holding those back fills the pool.
	release := make(chan struct{})
	var waiting []simtest.Interaction
	fill := func(command string) {
		r.SetFaults(func(call simulator.Call) simulator.Fault {
			if call.CallbackType() == simulator.DeferredReply {
				return simulator.Fault{HoldReply: release}
			}
			return simulator.Fault{}
		})
		defer r.SetFaults(nil)
		in := bob.Run(command)
		for ; in.Answer().Type == simulator.DeferredReply; in = bob.Run(command) {
			if waiting = append(waiting, in); len(waiting) > 2000 {
				t.Fatal("the pool has no bound")
			}
		}
		r.whispers(in, "busy")
	}
	fill("/2048 stats")
	r.whispers(eve.Run("/2048 hint"), "Best move") // hints have places of their own
	fill("/2048 hint")
	r.whispers(ada.Run("/2048 hint"), "busy")
	r.omits(r.step(ada, m, 1), "practice")
	close(release)
	for _, in := range waiting {
		r.omits(in.Reply(), "busy")
	}
	r.whispers(ada.Run("/2048 hint"), "Best move")
}
