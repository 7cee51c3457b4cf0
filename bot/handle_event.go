package bot

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

const defaultEventHours = 24

// manageEvent opens the event that the options describe, or with none offers some formats.
func (b *bot) manageEvent(ctx context.Context, r *request) error {
	if len(r.options.given) == 0 {
		return b.offerFormats(ctx, r)
	}
	event := match.Event{
		Name: orZero(optional[string](&r.options, "name")),
		Size: r.options.size(engine.MaxSize, match.DefaultSize),
		Cap:  cmp.Or(r.options.integer("moves", match.MinEventMoves, match.MaxEventMoves), match.DefaultEventMoves),
	}
	hours := cmp.Or(r.options.integer("hours", 1, match.MaxEventHours), defaultEventHours)
	if utf8.RuneCountInString(event.Name) > match.MaxEventName {
		r.options.reject("name")
	}
	if r.options.err != nil {
		return r.options.err
	}
	return b.openEvent(ctx, r, event, time.Duration(hours)*time.Hour)
}

func (b *bot) offerFormats(ctx context.Context, r *request) error {
	state, err := b.play.ServerState(ctx, r.input.Scope)
	switch {
	case err != nil:
		return err
	case state.Server.Event.Running(state.Now):
		b.reply(r, r.printer().AskCloseEvent(r.input.PlayerID, &state.Server.Event))
	default:
		b.reply(r, r.printer().AskEventFormat(r.input.PlayerID, defaultEventHours))
	}
	return nil
}

func (b *bot) openFormat(ctx context.Context, r *request) error {
	event := match.Event{Size: r.control.Size, Cap: r.control.Cap}
	if event.Size < engine.MinSize || event.Cap < match.MinEventMoves || event.Cap > match.MaxEventMoves {
		return errUnknown
	}
	return b.openEvent(ctx, r, event, defaultEventHours*time.Hour)
}

// openEvent opens an event and posts its card. While another runs, it offers to close that one.
func (b *bot) openEvent(ctx context.Context, r *request, event match.Event, lasts time.Duration) error {
	state, err := b.play.ServerState(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	event.ID, event.Card.Channel = match.GameID(r.input.ID), r.input.Place.Channel
	// The last event is this one if another process has heard the same input.
	if last := &state.Server.Event; last.ID != event.ID && last.Running(state.Now) {
		b.reply(r, r.printer().AskCloseEvent(r.input.PlayerID, last))
		return nil
	}
	if slices.ContainsFunc(state.Season.Events, func(e season.ClosedEvent) bool { return !e.Posted || !e.CardClosed }) {
		// This puts the last result above the new card. If it fails, the result follows later.
		trying, cancel := context.WithTimeout(ctx, longBudget/3)
		defer cancel()
		_ = b.announcer.Retry(trying, state.Scope)
	}
	event.Opens = b.now()
	event.Closes = event.Opens.Add(lasts)
	if err := b.play.OpenEvent(ctx, r.input.Scope, event); err != nil {
		return err
	}
	card := render.For(cmp.Or(state.Setup.Language, r.serverLocale())).EventCard(r.input.Scope, &event, event.Opens)
	b.inBackground(func() { b.postEventCard(r, event.ID, card) })
	return nil
}

func (b *bot) postEventCard(r *request, id match.GameID, card *render.Message) {
	posted, err := r.Responder.ReplyForID(card)
	if !b.sent(r.route, err) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	_, err = b.play.ChangeServer(ctx, r.input.Scope, func(server *match.Server) {
		if server.Event.ID == id {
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
			ctx, cancel := context.WithTimeout(b.running, longBudget)
			defer cancel()
			_ = b.announcer.RunServer(ctx, r.input.Scope.Server) // only sooner than the run that is due anyway
		})
		return nil
	}
}
