package herald

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

// errPaused ends a step that Discord refuses until an admin mends something. The season has the cause.
var errPaused = errors.New("paused by a refusal")

// visit is one run of the steps in one server.
type visit struct {
	*match.Agenda
	herald *Herald
	again  time.Time // when a step wants another visit
	// roleSynced says that the winners are known to hold the role.
	roleSynced bool
}

// runSteps does all that is due in a server, and returns when more will be.
func (h *Herald) runSteps(ctx context.Context, scope match.Scope) (next time.Time, err error) {
	// Without this, each process that took the server over would die of the same panic.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	agenda, err := h.Play.Agenda(ctx, scope)
	if err != nil {
		return next, err
	}
	v := visit{Agenda: agenda, herald: h}
	// The relay and the role come before the posts that tell of them.
	steps := []func(context.Context) error{v.updateRelay, v.countStreak, v.announceEvents, v.postDay, v.syncRole, v.postWeek, v.updateLive, v.closeDuels}
	for _, step := range steps {
		if failure := step(ctx); !errors.Is(failure, errPaused) {
			err = errors.Join(err, failure)
		}
	}
	return match.Sooner(v.Next(), v.again), err
}

func retryDelay(err error) time.Duration {
	if errors.Is(err, play.ErrDamaged) {
		return 24 * time.Hour
	}
	return match.LivePace
}

func (v *visit) printer() *render.Printer { return render.For(v.Locale()) }

// save stores a change of the season.
func (v *visit) save(ctx context.Context, change func(*match.Season)) error {
	season, err := v.herald.Play.ChangeSeason(ctx, v.Scope, change)
	if err == nil {
		v.Season = season
	}
	return err
}

// refused reports whether Discord has refused a call in a way that a retry would not change.
func refused(err error) bool { return err != nil && !discord.Passing(err) }

// ignoreRefusal is for a call that the step can do without.
func ignoreRefusal(err error) error {
	if refused(err) {
		return nil
	}
	return err
}

func (v *visit) countStreak(ctx context.Context) error {
	streak := v.Streak()
	if streak == v.Season.Streak || !v.Server.Results.On() {
		return nil
	}
	return v.save(ctx, func(s *match.Season) { s.Streak = streak })
}

func (v *visit) postDay(ctx context.Context) error {
	day, due := v.DayToPost()
	if !due {
		return nil
	}
	pages, err := v.herald.Play.Tops(ctx, v.Scope, day.Table())
	if err != nil {
		return err
	}
	return v.post(ctx, post{
		name: "day " + day.String(), channel: v.Server.Results.Channel,
		message: v.printer().DayResults(v.Agenda, &pages[0]),
		record:  func(s *match.Season, _ match.MessageID) { s.Posted.Day = day },
	})
}

func (v *visit) postWeek(ctx context.Context) error {
	monday, due := v.WeekToPost()
	if !due {
		return nil
	}
	report, err := v.herald.Play.WeekReport(ctx, v.Agenda, monday)
	if err != nil {
		return err
	}
	if !v.roleSynced {
		report.Holders = nil
	}
	return v.post(ctx, post{
		name: "week " + monday.String(), channel: v.Server.Results.Channel,
		message: v.printer().WeekResults(v.Scope, &report),
		record:  func(s *match.Season, _ match.MessageID) { s.Posted.Week = monday },
	})
}
