package bot

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

const defaultEventHours = 24

// lastResultWait is how long after its input a new event's card waits for the last event's result to
// be posted above it. Any longer, and the card would miss the first response.
const lastResultWait = 1500 * time.Millisecond

// manageEvent opens the event that the options describe.
func (b *bot) manageEvent(ctx context.Context, r *request) error {
	name := orZero(optional[string](&r.options, "name"))
	if utf8.RuneCountInString(name) > match.MaxEventName {
		r.options.reject("name")
	}
	event := match.Event{
		Name: render.Legible(name),
		Size: r.options.size(engine.MaxSize, 0),
		Cap:  r.options.integer("moves", match.MinEventMoves, match.MaxEventMoves),
	}
	hours := r.options.integer("hours", 1, match.MaxEventHours)
	if r.options.err != nil {
		return r.options.err
	}
	return b.openEvent(ctx, r, event, hours)
}

// openFormat serves the buttons that offer the formats.
func (b *bot) openFormat(ctx context.Context, r *request) error {
	event := match.Event{Name: render.OfferedName(r.Message), Size: r.control.Size, Cap: r.control.Cap}
	if event.Size < engine.MinSize || event.Cap < match.MinEventMoves || event.Cap > match.MaxEventMoves ||
		r.control.Hours < 0 || r.control.Hours > match.MaxEventHours {
		return errUnknown
	}
	return b.openEvent(ctx, r, event, r.control.Hours)
}

// openEvent opens an event and posts its card. While another runs, it offers to close that one.
// If the event has neither a size nor a cap, it offers the formats.
func (b *bot) openEvent(ctx context.Context, r *request, event match.Event, hours int) error {
	state, err := b.play.ServerState(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	event.ID, event.Card.Channel, hours = match.GameID(r.input.ID), r.input.Place.Channel, cmp.Or(hours, defaultEventHours)
	switch last := &state.Server.Event; {
	case last.ID != event.ID && last.Running(state.Now): // it is this one if another process has heard the same input
		b.reply(r, r.printer().AskCloseEvent(r.input.PlayerID, last))
		return nil
	case !state.Server.AllowsPublic(r.input.Place):
		return &play.ChannelError{Allowed: state.Server.Channels}
	case event.Size == 0 && event.Cap == 0:
		b.reply(r, r.printer().OfferFormats(r.input.PlayerID, event.Name, hours))
		return nil
	}
	if slices.ContainsFunc(state.Season.Events, func(e season.ClosedEvent) bool { return !e.Posted || !e.CardClosed }) {
		b.postLastResult(r)
	}
	event.Size, event.Cap = cmp.Or(event.Size, match.DefaultSize), cmp.Or(event.Cap, match.DefaultEventMoves)
	event.Opens = b.now()
	event.Closes = event.Opens.Add(time.Duration(hours) * time.Hour)
	printer := render.For(cmp.Or(state.Setup.Language, r.serverLocale()))
	event.Name = cmp.Or(event.Name, printer.DefaultEventName(&event, state.Server.Calendar.Day(event.Opens)))
	if err := b.play.OpenEvent(ctx, r.input.Scope, event); err != nil {
		return err
	}
	b.replyAndRecord(r, printer.EventCard(r.input.Scope, &event, event.Opens), func(ctx context.Context, card match.MessageID, _ bool) error {
		_, err := b.play.ChangeServer(ctx, r.input.Scope, func(server *match.Server) {
			if server.Event.ID == event.ID {
				server.Locale, server.Event.Card.Message = r.serverLocale(), card
			}
		})
		return err
	})
	return nil
}

// postLastResult posts the results that are outstanding, and waits for them until lastResultWait.
func (b *bot) postLastResult(r *request) {
	posting, done := context.WithTimeout(b.running, longBudget)
	b.inBackground(func() {
		defer done()
		_ = b.announcer.Retry(posting, r.input.Scope) // if it fails, the result follows later
	})
	select {
	case <-posting.Done():
	case <-time.After(lastResultWait - time.Since(r.Received)):
	}
}

func closeEvent(end match.EventEnd, done render.Key) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		event, err := b.play.CloseEvent(ctx, r.input.Scope, r.control.Game, end)
		if err != nil {
			return err
		}
		if event.ID != r.control.Game || event.End != end {
			b.replace(r, r.notice("notice.event_over"))
			return nil
		}
		b.replace(r, r.notice(done))
		b.inBackground(func() {
			ctx, cancel := context.WithTimeout(b.running, longBudget)
			defer cancel()
			_ = b.announcer.RunServer(ctx, r.input.Scope.Server) // only sooner than the run that is due anyway
		})
		return nil
	}
}
