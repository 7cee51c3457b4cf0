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

// run is one run of the steps in one server.
type run struct {
	*season.ServerState
	announcer *Announcer
	again     time.Time // when a step wants another run
	// roleSynced says that the winners are known to hold the role.
	roleSynced bool
}

// runSteps does all that is due in a server, and returns when more will be.
func (h *Announcer) runSteps(ctx context.Context, scope match.Scope) (next time.Time, err error) {
	// Without this, each process that took the server over would die of the same panic.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	state, err := h.Play.ServerState(ctx, scope)
	if err != nil {
		return next, err
	}
	v := run{ServerState: state, announcer: h}
	// The relay and the role come before the posts that tell of them.
	steps := []func(context.Context) error{v.updateRelay, v.countStreak, v.announceEvents, v.postDay, v.syncRole, v.postWeek, v.updateLive, v.closeDuels}
	for _, step := range steps {
		if failure := step(ctx); !errors.Is(failure, errPaused) {
			err = errors.Join(err, failure)
		}
	}
	return match.Earliest(v.Next(), v.again), err
}

func retryDelay(err error) time.Duration {
	if errors.Is(err, play.ErrDamaged) {
		return 24 * time.Hour
	}
	return season.LiveInterval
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
	if streak == v.Season.Streak || !v.Server.Results.On() {
		return nil
	}
	return v.save(ctx, func(s *season.Season) { s.Streak = streak })
}

func (v *run) postDay(ctx context.Context) error {
	day, due := v.DayToPost()
	if !due {
		return nil
	}
	pages, err := v.announcer.Play.FirstPages(ctx, v.Scope, day.Leaderboard())
	if err != nil {
		return err
	}
	return v.post(ctx, post{
		name: "day " + day.String(), channel: v.Server.Results.Channel,
		message: v.printer().DayResults(v.ServerState, &pages[0]),
		record:  func(s *season.Season, _ match.MessageID) { s.Posted.Day = day },
	})
}

func (v *run) postWeek(ctx context.Context) error {
	monday, due := v.WeekToPost()
	if !due {
		return nil
	}
	report, err := v.announcer.Play.WeekReport(ctx, v.ServerState, monday)
	if err != nil {
		return err
	}
	if !v.roleSynced {
		report.Holders = nil
	}
	return v.post(ctx, post{
		name: "week " + monday.String(), channel: v.Server.Results.Channel,
		message: v.printer().WeekResults(v.Scope, &report),
		record:  func(s *season.Season, _ match.MessageID) { s.Posted.Week = monday },
	})
}
