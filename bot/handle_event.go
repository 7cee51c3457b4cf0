package bot

import (
	"cmp"
	"context"
	"time"
	"unicode/utf8"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const defaultEventHours = 24

// manageEvent opens an event or, while one runs, offers to close it.
func (b *bot) manageEvent(ctx context.Context, r *request) error {
	event := match.Event{
		ID: match.GameID(r.input.ID), Name: orZero(optional[string](&r.options, "name")),
		Size: r.options.size(engine.MaxSize, match.DefaultSize),
		Cap:  cmp.Or(r.options.integer("moves", match.MinEventMoves, match.MaxEventMoves), match.DefaultEventMoves),
		Card: match.Card{Channel: r.input.Place.Channel},
	}
	hours := cmp.Or(r.options.integer("hours", 1, match.MaxEventHours), defaultEventHours)
	if utf8.RuneCountInString(event.Name) > match.MaxEventName {
		r.options.reject("name")
	}
	if r.options.err != nil {
		return r.options.err
	}
	agenda, err := b.play.Agenda(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	// The last event is this one if another process has heard the same input.
	if last := &agenda.Server.Event; last.ID != event.ID {
		if last.Running(agenda.Now) {
			b.reply(r, r.words().AskCloseEvent(r.input.Seat, last))
			return nil
		}
		if err := b.windUpEvent(ctx, agenda); err != nil {
			return err
		}
	}
	event.Opens = b.now()
	event.Closes = event.Opens.Add(time.Duration(hours) * time.Hour)
	if err := b.play.OpenEvent(ctx, r.input.Scope, event); err != nil {
		return err
	}
	b.inBackground(func() { b.postEventCard(r, &event) })
	return nil
}

// windUpEvent has the last event's result posted, since the next one takes over its table.
func (b *bot) windUpEvent(ctx context.Context, agenda *match.Agenda) (err error) {
	if !agenda.EventWoundUp() {
		agenda, err = b.visit(ctx, agenda.Scope)
	}
	if err == nil && !agenda.EventWoundUp() {
		return refusal("notice.event_winding_up")
	}
	return err
}

func (b *bot) postEventCard(r *request, event *match.Event) {
	posted, err := r.Responder.ReplyForID(render.For(r.serverLocale()).EventCard(r.input.Scope, event, event.Opens))
	if !b.sent(r.route, err) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	_, err = b.play.ChangeServer(ctx, r.input.Scope, func(server *match.Server) {
		if server.Event.ID == event.ID {
			server.Locale = r.serverLocale()
			server.Event.Card.Message = match.ParseID[match.MessageID](posted.MessageID)
		}
	})
	if err != nil {
		b.report(r.route, err) // the card will not say that the event has closed, but its button will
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
			ctx, cancel := context.WithTimeout(context.Background(), longBudget)
			defer cancel()
			_ = b.herald.Visit(ctx, r.input.Scope.Server) // only sooner than the visit that is due anyway
		})
		return nil
	}
}
