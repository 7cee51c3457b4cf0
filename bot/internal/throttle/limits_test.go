package throttle

import (
	"testing"
	"testing/synctest"
	"time"

	"twenty48/engine/match"
	"twenty48/render"
)

const ada, bob match.UserID = 1, 2

var export = Cooldown{render.ExportChore, time.Minute}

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

func TestTheSecondHalfOfADoubleClickIsIgnored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimits(1, time.Now)
		l.NoteQuestion(1)
		for i, press := range []struct {
			after, waited time.Duration
			verb          render.Verb
			want          bool
		}{
			{0, 0, render.VerbNewYes, false},
			{time.Second, time.Second, render.VerbNewYes, false}, // it arrived at once, and was queued
			{0, 0, render.VerbNewYes, true},
			{0, 0, render.VerbUndo, false},
			{0, 0, render.VerbLeft, true},
			{doubleClickTime, 0, render.VerbUndo, true},
		} {
			time.Sleep(press.after)
			if got := l.AllowPress(1, press.verb, press.waited); got != press.want {
				t.Errorf("press %d: got %v for %+v", i, got, press)
			}
		}
	})
}

func TestARateOfZeroTurnsEveryLimitOff(t *testing.T) {
	l := NewLimits(0, time.Now)
	l.Charge(ada, 1000)
	l.StartCooldown(ada, export)
	l.NoteQuestion(1)
	if allowed(l, ada) != 100 || l.CheckCooldown(ada, export) != nil || !l.AllowPress(1, render.VerbNewYes, 0) {
		t.Error("something was refused")
	}
}
