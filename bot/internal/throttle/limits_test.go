package throttle

import (
	"testing"
	"testing/synctest"
	"time"

	"twenty48/engine/match"
	"twenty48/render"
)

const ada, bob match.UserID = 1, 2

var export = Cooldown{render.ActionExport, time.Minute}

// allowed counts how many of 100 inputs at once are let through.
func allowed(l *Limits, user match.UserID) (n int) {
	for range 100 {
		if l.AllowInput(user) {
			n++
		}
	}
	return n
}

func TestEachUserHasABurstAndThenTheRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimits(2, time.Now)
		burst := allowed(l, ada)
		time.Sleep(time.Second)
		l.Charge(bob, 4)
		if got, want := [3]int{burst, allowed(l, ada), allowed(l, bob)}, [3]int{6, 2, 2}; got != want {
			t.Errorf("at once, a second later, and after a charge: got %v, want %v", got, want)
		}
	})
}

func TestACooldownRunsOutOrIsCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimits(1, time.Now)
		l.StartCooldown(ada, export)
		l.StartCooldown(bob, export)
		l.CancelCooldown(bob, export)
		time.Sleep(20 * time.Second)
		if err := l.CheckCooldown(ada, export); err != (CooldownError{export.Action, 40 * time.Second}) { //nolint:errorlint // it is not wrapped
			t.Errorf("after 20 s: got %v", err)
		}
		if err := l.CheckCooldown(bob, export); err != nil {
			t.Errorf("cancelled: got %v", err)
		}
		time.Sleep(40 * time.Second)
		if err := l.CheckCooldown(ada, export); err != nil {
			t.Errorf("after a minute: got %v", err)
		}
	})
}

func TestARateOfZeroTurnsEveryLimitOff(t *testing.T) {
	l := NewLimits(0, time.Now)
	l.Charge(ada, 1000)
	l.StartCooldown(ada, export)
	click := Click{User: ada, Control: render.Control{Verb: render.VerbNewYes, View: 1}}
	l.NoteClick(click)
	if allowed(l, ada) != 100 || l.CheckCooldown(ada, export) != nil || l.IsDoubleClick(click, 0) {
		t.Error("something was refused")
	}
}
