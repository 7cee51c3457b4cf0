package announce

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// errPaused ends a step that Discord refuses until an admin mends something. The season has the cause.
var errPaused = errors.New("paused by a refusal")

// step is one kind of work in a server. It does nothing unless that is due.
type step func(context.Context) error

// run is one run of the steps in one server.
type run struct {
	*season.ServerState
	announcer *Announcer
	again     time.Time // when a step wants another run
	// roleSynced says that the winners are known to hold the role.
	roleSynced bool
}

// runSteps does all that is due in a server, and returns when more will be. A step that fails stops no other.
func (h *Announcer) runSteps(ctx context.Context, scope match.Scope) time.Time {
	v := &run{announcer: h}
	v.try(ctx, scope, func(ctx context.Context) (err error) {
		if v.ServerState, err = h.Play.ServerState(ctx, scope); err != nil {
			v.ServerState = nil
			return err
		}
		return v.Damage
	})
	if v.ServerState == nil {
		return v.again
	}
	// The relay and the role come before the posts that tell of them, and the morning post is the last in its channel.
	for _, step := range []step{
		v.updateRelay, v.countStreak, v.announceEvents, v.syncRole, v.postWeek, v.postMorning, v.dropDeparted, v.updateLive, v.closeDuels,
	} {
		v.try(ctx, scope, step)
	}
	return match.Earliest(v.Next(), v.again)
}

// try makes a step. If it fails or panics, try logs why and asks for another run.
func (v *run) try(ctx context.Context, scope match.Scope, step step) {
	retryIn := func(wait time.Duration, err error) {
		if !errors.Is(ctx.Err(), context.Canceled) {
			v.announcer.Log.Warn("cannot finish a server's results; trying again", "server", scope.Server, "error", err)
		}
		v.again = match.Earliest(v.again, v.announcer.Now().Add(wait))
	}
	// Without this, each process that took the server over would die of the same panic.
	defer func() {
		if cause := recover(); cause != nil {
			retryIn(season.LiveInterval, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	switch err := step(ctx); {
	case errors.Is(err, play.ErrDamaged):
		retryIn(24*time.Hour, err)
	case err != nil && !errors.Is(err, errPaused):
		retryIn(season.LiveInterval, err)
	}
}

func (v *run) printer() *render.Printer { return render.For(v.Locale()) }

// save stores a change of the season.
func (v *run) save(ctx context.Context, change func(*season.Season)) error {
	current, err := v.announcer.Play.ChangeSeason(ctx, v.Scope, change)
	if err == nil {
		v.Season = current
	}
	return err
}

// refused reports whether Discord has refused a call in a way that a retry would not change.
func refused(err error) bool { return err != nil && !discord.IsTransient(err) }

// ignoreRefusal is for a call that the step can do without.
func ignoreRefusal(err error) error {
	if refused(err) {
		return nil
	}
	return err
}

func (v *run) countStreak(ctx context.Context) error {
	streak := v.Streak()
	if streak == v.Season.Streak {
		return nil
	}
	return v.save(ctx, func(s *season.Season) { s.Streak = streak })
}
