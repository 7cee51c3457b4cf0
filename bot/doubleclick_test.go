package bot_test

import (
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

// startGuardedRig runs the bot with its limits on. Its clock moves only by wait, so that no click is
// late on a slow machine.
func startGuardedRig(t *testing.T) (r *rig, wait func(time.Duration)) {
	t.Helper()
	r = newRig(t, simulator.Config{NoRateLimits: true})
	began, elapsed := r.Now(), new(atomic.Int64)
	r.config.UserRateLimit = 1000
	r.config.Now = func() time.Time { return began.Add(time.Duration(elapsed.Load())) }
	r.start()
	return r, func(span time.Duration) { elapsed.Add(int64(span)) }
}

// ignores checks that a click changes no message and brings none.
func (r *rig) ignores(p simtest.Player, m simulator.Message, button string) {
	r.t.Helper()
	expect.Equal(r.t, "the answer to "+button, p.Click(m, button).Answer().Type, simulator.DeferredUpdate)
}

// lastMove5 is a 5×5 position in which left ends the game.
const lastMove5 = "8 8 32 64 128 / 32 64 128 256 512 / 64 128 256 512 1024 / 32 64 128 256 512 / 64 128 256 512 1024"

func TestADoubleClickOnNewPlaysNoMoveOfTheNextGame(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	over := ada.Click(r.plant(ada, lastMove5, 100), left).Reply()
	r.ignores(ada, over, "Share")
	r.ignores(ada, over, "Play again") // it has come where a player was hammering on arrows
	wait(10 * time.Second)
	next := ada.Click(over, "Play again").Reply()
	r.ignores(ada, next, "⏩")
	r.ignores(ada, next, r.legal(next)) // the pad has come back, under the finger
	expect.Equal(t, "moves", r.game(ada).Moves, 0)
	wait(time.Second)
	expect.Equal(t, "moves after three quick arrows", r.step(ada, next, 3).Field("Moves"), "3")
}

func TestADoubleClickOnPlayDoesNotPressTheBoardThatItPosts(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	r.plant(ada, corner(4, "2", "2"), 0) // on some random openings ⏩ has no move
	m := ada.Click(ada.Run("/2048 help").Reply(), "Play").Notice()
	r.ignores(ada, m, "⏩")
	wait(10 * time.Second)
	r.says(ada.Click(m, "⏩").Reply(), "routine move")
}

func TestADoubleClickDoesNotRestartAPuzzleTwice(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 puzzle").Reply(), 1)
	wait(10 * time.Second)
	r.ignores(ada, ada.Click(m, restart).Reply(), restart)
}

func TestASecondClickOnHintBringsNoNotice(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	asked := ada.Click(r.score(ada, 5, 100), "Hint").Reply()
	wait(10 * time.Second)
	r.awaitHint(ada.Click(asked, "Yes, hint"))
	wait(1500 * time.Millisecond)
	r.ignores(ada, r.Current(asked), "Hint")
	r.whispers(ada.Click(r.step(ada, r.Current(asked), 1), "Hint"), "Thinking takes time")
}

func TestTheSecondHalfOfADoubleClickDoesNothing(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	asked := ada.Click(r.step(ada, ada.Run("/2048 play").Reply(), 1), "New").Reply()
	r.ignores(ada, asked, "Start over")
	r.ignores(ada, asked, r.legal(asked))
	wait(10 * time.Second)
	m := ada.Click(asked, "Keep playing").Reply()
	r.ignores(ada, m, "⏩")
	expect.Equal(t, "moves after an arrow", r.step(ada, m, 1).Field("Moves"), "2")
	expect.Equal(t, "stored moves", r.game(ada).Moves, 2)
	wait(10 * time.Second)
	r.says(ada.Click(m, "New").Reply(), "End this game?")
}
