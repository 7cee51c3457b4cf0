package bot_test

import (
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

// lateClick makes a move that is stored at once, and whose reply comes after the bot has given up.
func (r *rig) lateClick(p simtest.Player, m simulator.Message) {
	r.t.Helper()
	r.proxy.Delay(2500 * time.Millisecond)
	r.whispers(p.Click(m, r.legal(m)), "may not have counted")
	r.proxy.Restore()
}

func (r *rig) spoilEdits(fault simulator.Fault) {
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.EditMessage || call.Route == simulator.EditOriginal || call.CallbackType() == simulator.UpdateMessage {
			return fault
		}
		return simulator.Fault{}
	})
}

// tapAround taps the arrows in turn, so that nearly every tap can move.
func tapAround(p simtest.Player, m simulator.Message, taps int) {
	for i := range taps {
		p.React(m, []string{left, down, right, up}[i%4])
	}
}

func TestAfterALateCommitTheBoardCatchesUpByItself(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 8)
	r.lateClick(ada, m)
	expect.Equal(t, "moves stored", r.game(ada).Moves, 9)
	expect.Equal(t, "moves after the next click", r.step(ada, r.awaitStored(ada, m), 1).Field("Moves"), "10")
}

func TestAClickOnABoardThatIsBehindOnlyRedrawsIt(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 8)
	r.spoilEdits(simulator.Fault{Status: http.StatusBadGateway})
	r.lateClick(ada, m)
	for _, button := range []string{left, down, "⏩"} {
		ada.PastClient().Click(m, button)
	}
	expect.Equal(t, "moves stored", len(r.settledLog(ada)), 9)
	r.SetFaults(nil)
	r.AwaitIdle()
	expect.Equal(t, "moves after the next click", r.step(ada, r.awaitStored(ada, m), 1).Field("Moves"), "10")
}

func TestAClickThatCrossesWithTheCatchUpOnlyRedraws(t *testing.T) {
	expect.Slow(t)
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.Gateway().SpoilHandshakes(simulator.Handshake{Lag: 300 * time.Millisecond})
	r.start()
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	var editHeld atomic.Bool
	release := make(chan struct{})
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.EditOriginal {
			editHeld.Store(true)
			return simulator.Fault{Hold: release}
		}
		return simulator.Fault{}
	})
	r.lateClick(ada, m)
	r.Advance(-time.Minute) // so that the bot cannot tell from the move's age that the board is stale
	r.eventually("the edit to be on its way", editHeld.Load)
	click := ada.Click(m, r.legal(m))
	close(release)
	click.Answer()
	r.says(r.awaitText(m, word("en-US", "board.resumed")), " · 2 move")
}

func TestALockedThreadTakesOneUnseenMoveAtMost(t *testing.T) {
	expect.Slow(t)
	r := newRig(t, simulator.Config{})
	r.start()
	thread := r.General.AddThread("games")
	ada := r.Player("ada").In(thread)
	m := r.reactionBoard(ada)
	thread.SetLocked(true)
	tapAround(ada, m, 6)
	expect.Equal(t, "log", r.settledLog(ada), "L")
	r.Advance(time.Minute)
	r.restart()
	tapAround(ada, m, 6)
	expect.Equal(t, "log after a restart", r.settledLog(ada), "L")
	if refused := len(r.Calls(simulator.EditMessage)); refused > 6 {
		t.Errorf("%d edits were tried for 12 taps", refused)
	}

	thread.SetLocked(false)
	ada.React(m, down)
	m = r.awaitText(m, " · 1 move")
	expect.Equal(t, "log after the tap that redraws", r.settledLog(ada), "L")
	ada.React(m, r.legal(m))
	r.awaitText(m, " · 2 move")
}

func TestALockedThreadThatIsSlowToRefuseTakesOneUnseenMove(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	thread := r.General.AddThread("games")
	ada := r.Player("ada").In(thread)
	m := r.reactionBoard(ada)
	thread.SetLocked(true)
	r.spoilEdits(simulator.Fault{Before: 700 * time.Millisecond})
	tapAround(ada, m, 6)
	r.awaitLog("Discord did not take")
	expect.Equal(t, "log", r.settledLog(ada), "L")
}

func TestTapsWaitForABoardThatDiscordCannotEdit(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	m := r.reactionBoard(ada)
	r.spoilEdits(simulator.Fault{Status: http.StatusServiceUnavailable})
	ada.React(m, left)
	r.awaitLog("Discord did not take")
	tapAround(ada, m, 5)
	expect.Equal(t, "log", r.settledLog(ada), "L")
	r.SetFaults(nil)
	r.awaitStored(ada, m)
}

func TestOfTapsMadeWhileTheGatewayWasDownOnlyTheFirstMoves(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada := r.Player("ada")
	m := r.reactionBoard(ada)
	replayed := make(chan struct{})
	r.spoilEdits(simulator.Fault{Hold: replayed})
	r.Gateway().Silence()
	tapAround(ada, m, 6)
	r.Gateway().Drop()
	r.Await("the session to resume", func() bool { return r.Gateway().Stats().Resumes > 0 })
	r.Player("bob").Run("/2048 help").Answer() // the gateway delivers this after the taps
	close(replayed)
	r.awaitText(m, " · 1 move")
	expect.Equal(t, "log", r.settledLog(ada), "L")
}

func TestAnArrowThatWasRefusedInAnOutageMovesAfterIt(t *testing.T) {
	expect.Slow(t)
	for _, earlier := range []int{0, 1} {
		t.Run("after "+strconv.Itoa(earlier), func(t *testing.T) {
			r := startRig(t)
			ada := r.Player("ada")
			m := r.reactionBoard(ada)
			tapAround(ada, m, earlier)
			before := r.settledLog(ada)
			r.awaitStored(ada, m)
			r.proxy.Cut()
			ada.React(m, down)
			r.awaitLog("inputs are refused")
			r.proxy.Restore()
			ada.React(m, down)
			expect.Equal(t, "log", r.settledLog(ada), before+"D")
			r.awaitStored(ada, m)
		})
	}
}
