package bot_test

import (
	"fmt"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/render"
)

// overlap starts a second process, which hears every event so much later than the first.
func (r *rig) overlap(lag time.Duration) (stopFirst, stopSecond func()) {
	r.t.Helper()
	stopFirst = r.stop
	r.Gateway().SpoilHandshakes(simulator.Handshake{Lag: lag})
	r.start()
	r.Await("both sessions", func() bool { return len(r.Gateway().Stats().Shards) == 2 })
	return stopFirst, r.stop
}

// press makes 20 presses on a board, and returns the game that they must come to. It waits for
// each to show, since a press that runs ahead of a stalled machine is rightly refused. The fault test has bursts.
func (r *rig) press(p simtest.Player, m simulator.Message, act func(arrow string), midway func()) engine.Game {
	r.t.Helper()
	want := r.game(p)
	for i := range 20 {
		// The same arrows come again and again, which makes one tap look like another.
		direction := []engine.Direction{engine.Left, engine.Right, engine.Left, engine.Right, engine.Down, engine.Up}[i%6]
		act(render.Arrow(direction))
		want, _ = want.Play(direction)
		if i == 10 {
			go midway()
		}
		r.AwaitMessage(m, func(m simulator.Message) bool { return r.shown(m) == want.Board })
	}
	return want
}

func TestWithTwoProcessesEachInputCountsOnce(t *testing.T) {
	expect.Slow(t)
	for _, lag := range []time.Duration{0, 300 * time.Millisecond} {
		for _, leaver := range []string{"first", "second"} {
			t.Run(fmt.Sprint(lag, " late, and the ", leaver, " stops"), func(t *testing.T) {
				r := newRig(t, simulator.Config{NoRateLimits: true})
				r.start()
				ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
				stop, stopSecond := r.overlap(lag)
				if leaver == "second" {
					stop = stopSecond
				}
				tapped, clicked := r.reactionBoard(ada), bob.Run("/2048 play size:6").Reply()
				for _, midway := range []func(){func() {}, stop} {
					typed := eve.Run("/2048 move moves:ldrd")
					typed.Answer()
					adas := r.press(ada, tapped, func(arrow string) { ada.React(tapped, arrow) }, midway)
					bobs := r.press(bob, clicked, func(arrow string) { bob.Click(clicked, arrow).Answer() }, func() {})
					r.AwaitIdle()
					time.Sleep(lag + 2*time.Second) // long enough for the other process to count an input twice, if it is going to
					expect.Equal(t, "the tapped game", r.game(ada), adas)
					expect.Equal(t, "the clicked game", r.game(bob), bobs)
					r.awaitStored(ada, tapped)
					r.awaitStored(bob, clicked)
					expect.Equal(t, "the typed board", r.shown(typed.Reply()), r.game(eve).Board)
					expect.Equal(t, "follow-ups to it", len(typed.FollowUps()), 0)
				}
				if moves := r.game(eve).Moves; moves > 8 {
					t.Errorf("8 typed moves made %d", moves)
				}
			})
		}
	}
}

func TestAClickThatOneProcessRefusesAndTheOtherStoresIsShown(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 0.001 // which allows the command, and no more
	r.start()
	ada := r.Player("ada")
	m := ada.Run("/2048 play").Reply()
	r.config.UserRateLimit = 0
	r.overlap(300 * time.Millisecond)
	ada.Click(m, r.legal(m))
	r.awaitText(m, " · 1 move")
}
