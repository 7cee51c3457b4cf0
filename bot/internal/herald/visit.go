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

// errPaused ends a step that waits for an admin to mend something. The season says what.
var errPaused = errors.New("paused by a refusal")

// visit is one look at one server. Every step is safe to be cut off and made again.
type visit struct {
	*match.Agenda
	herald *Herald
	again  time.Time // when a step wants another visit
}

// attend does all that is due in a server, and returns when more will be.
func (h *Herald) attend(ctx context.Context, scope match.Scope) (next time.Time, err error) {
	// Any process that took the server over would meet the same panic.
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
	for _, step := range []func(context.Context) error{v.countStreak, v.postEvent, v.postDay, v.postWeek, v.paintLive, v.passRole} {
		if failure := step(ctx); !errors.Is(failure, errPaused) {
			err = errors.Join(err, failure)
		}
	}
	return match.Sooner(v.Next(), v.again), err
}

func pauseAfter(err error) time.Duration {
	if errors.Is(err, play.ErrDamaged) {
		return 24 * time.Hour
	}
	return match.LivePace
}

func (v *visit) words() *render.Printer { return render.For(v.Server.Locale) }

// note stores a change of the season.
func (v *visit) note(ctx context.Context, change func(*match.Season)) error {
	season, err := v.herald.Play.ChangeSeason(ctx, v.Scope, change)
	if err == nil {
		v.Season = season
	}
	return err
}

// call makes one call to Discord, in its place in the schedule of all processes.
func (v *visit) call(ctx context.Context, send func(*discord.Client) error) error {
	wait, err := v.herald.Store.BookCall(ctx, v.herald.App, callInterval)
	if err == nil {
		err = sleep(ctx, wait)
	}
	if err != nil {
		return err
	}
	return send(v.herald.Client)
}

// tidy is call for what is only worth trying: a refusal is no failure.
func (v *visit) tidy(ctx context.Context, send func(*discord.Client) error) error {
	if err := v.call(ctx, send); err != nil && discord.Passing(err) {
		return err
	}
	return nil
}

func (v *visit) countStreak(ctx context.Context) error {
	streak := v.Streak()
	if streak == v.Season.Streak || !v.Server.Results.On() {
		return nil
	}
	return v.note(ctx, func(s *match.Season) { s.Streak = streak })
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
		message: v.words().DayPost(v.Scope, &pages[0], v.Streak().On(day)),
		record:  func(s *match.Season, _ match.MessageID) { s.Posted.Day = day },
	})
}

func (v *visit) postWeek(ctx context.Context) error {
	monday, due := v.WeekToPost()
	if !due {
		return nil
	}
	champions, err := v.herald.Store.Champions(ctx, v.Scope, v.Season.TitlesOfWeek(monday))
	if err != nil {
		return err
	}
	return v.post(ctx, post{
		name: "week " + monday.String(), channel: v.Server.Results.Channel,
		message: v.words().WeekPost(v.Scope, monday, champions),
		record:  func(s *match.Season, _ match.MessageID) { s.Posted.Week = monday },
	})
}

func (v *visit) postEvent(ctx context.Context) error {
	if !v.EventToPost() {
		return nil
	}
	event := &v.Server.Event
	if v.Season.PostTrouble.Pauses(v.EventChannel(), v.Now) && event.End != match.Cancelled {
		return errPaused
	}
	if card := event.Card; card.Message != 0 {
		err := v.tidy(ctx, func(c *discord.Client) error {
			return c.EditMessage(ctx, card.Channel.String(), card.Message.String(), v.words().EventCard(v.Scope, event, v.Now))
		})
		if err != nil {
			return err
		}
	}
	if event.End == match.Cancelled {
		return v.note(ctx, func(s *match.Season) { s.Posted.Event = event.ID })
	}
	pages, err := v.herald.Play.Tops(ctx, v.Scope, match.EventTable())
	if err != nil {
		return err
	}
	return v.post(ctx, post{
		name: "event " + event.ID.String(), channel: v.EventChannel(),
		message: v.words().EventPost(v.Scope, event, &pages[0]),
		record:  func(s *match.Season, _ match.MessageID) { s.Posted.Event = event.ID },
	})
}
