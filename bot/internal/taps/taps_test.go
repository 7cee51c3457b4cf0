package taps

import (
	"testing"
	"testing/synctest"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
)

const (
	board match.MessageID = 1 << 30
	ada   match.UserID    = 1
)

// twoProcesses returns trackers that have been listening for a while.
func twoProcesses() (a, b *Tracker) {
	a, b = NewTracker(), NewTracker()
	b.process = a.process ^ processMask // random ones could be equal
	time.Sleep(echoWindow)
	return a, b
}

// This is the example in the package's comment.
func TestTwoProcessesCountEachTapOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := twoProcesses()
		var stored []match.InputID
		for _, added := range []bool{true, false} {
			tap, _ := a.Hear(board, ada, engine.Left, added)
			if a.Pair(tap, stored) || tap.ShouldYield(stored) {
				t.Error("A did not store a tap that it heard first")
			}
			stored = append(stored, tap.ID)
			time.Sleep(200 * time.Millisecond)
			if echo, _ := b.Hear(board, ada, engine.Left, added); !b.Pair(echo, stored) {
				t.Error("B took an echo for a new tap")
			}
		}
		third, _ := b.Hear(board, ada, engine.Left, true)
		if b.Pair(third, stored) || !third.ShouldYield(stored) {
			t.Error("B should find the third tap new, and wait for A")
		}
		time.Sleep(MaxLag)
		if b.Pair(third, stored) || third.ShouldYield(stored) {
			t.Error("B should store the third tap after the wait")
		}
	})
}

// The late process pairs the refused tap with its twin, which was stored after the others.
func TestATapThatOneProcessRefusedMakesNoOtherCountTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		early, late := twoProcesses()
		made := []struct {
			direction engine.Direction
			added     bool
		}{{engine.Left, true}, {engine.Down, true}, {engine.Left, false}, {engine.Left, true}}

		var stored []match.InputID
		for _, event := range made {
			tap, _ := early.Hear(board, ada, event.direction, event.added)
			stored = append(stored, tap.ID)
		}
		stored = stored[1:]
		for _, event := range made {
			if tap, _ := late.Hear(board, ada, event.direction, event.added); !late.Pair(tap, stored) {
				stored = append(stored, tap.ID)
			}
		}
		if len(stored) != len(made) {
			t.Errorf("%d taps were stored %d times", len(made), len(stored))
		}
	})
}

func TestARepeatedDeliveryIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tracker := NewTracker()
		first, _ := tracker.Hear(board, ada, engine.Up, true)
		if _, isNew := tracker.Hear(board, ada, engine.Up, true); isNew || !tracker.IsNewest(first) {
			t.Error("the same event at once is a new tap")
		}
		time.Sleep(redeliveryWindow)
		if tap, isNew := tracker.Hear(board, ada, engine.Up, true); !isNew || tap.Alternates || tracker.IsNewest(first) {
			t.Errorf("the same event much later: new is %v, with %+v", isNew, tap)
		}
		if tap, isNew := tracker.Hear(board, ada, engine.Up, false); !isNew || !tap.Alternates {
			t.Errorf("a remove after an add: new is %v, with %+v", isNew, tap)
		}
	})
}
