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
func (a *Announcer) runSteps(ctx context.Context, scope match.Scope) time.Time {
	r := &run{announcer: a}
	r.try(ctx, scope, func(ctx context.Context) (err error) {
		if r.ServerState, err = a.Play.ServerState(ctx, scope); err != nil {
			r.ServerState = nil
			return err
		}
		return r.Damage
	})
	if r.ServerState == nil {
		return r.again
	}
	// The relay and the role come before the posts that tell of them, and the morning post is the last in its channel.
	for _, step := range []step{
		r.updateRelay, r.countStreak, r.announceEvents, r.syncRole, r.postWeek, r.postMorning, r.dropDeparted, r.updateLive, r.closeDuels,
	} {
		r.try(ctx, scope, step)
	}
	return match.Earliest(r.Next(), r.again)
}

// try runs a step. If it fails or panics, try logs why and asks for another run.
func (r *run) try(ctx context.Context, scope match.Scope, step step) {
	retryIn := func(wait time.Duration, err error) {
		if !errors.Is(ctx.Err(), context.Canceled) {
			r.announcer.Log.Warn("cannot finish a server's results; trying again", "server", scope.Server, "error", err)
		}
		r.again = match.Earliest(r.again, r.announcer.Now().Add(wait))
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

func (r *run) printer() *render.Printer { return render.For(r.Locale()) }

// save stores a change of the season.
func (r *run) save(ctx context.Context, change func(*season.Season)) error {
	current, err := r.announcer.Play.ChangeSeason(ctx, r.Scope, change)
	if err == nil {
		r.Season = current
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

func (r *run) countStreak(ctx context.Context) error {
	streak := r.Streak()
	if streak == r.Season.Streak {
		return nil
	}
	return r.save(ctx, func(s *season.Season) { s.Streak = streak })
}
