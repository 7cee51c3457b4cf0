package bot

import (
	"context"
	"errors"

	"twenty48/bot/internal/edit"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/render"
)

// postRelay posts a new card, which the announcer keeps current from then on.
func (b *bot) postRelay(ctx context.Context, r *request) error {
	state, err := b.play.OpenRelay(ctx, r.input)
	if err != nil {
		return err
	}
	printer, err := b.serverPrinter(ctx, r)
	if err != nil {
		return err
	}
	message := printer.RelayCard(r.input.Scope, state, *b.tiles.Load())
	b.inBackground(func() {
		posted, err := r.Responder.ReplyForID(message)
		if !b.sent(r.route, err) || posted.Private || r.editableChannel() == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), longBudget)
		defer cancel()
		card := relay.Card{Place: r.input.Place, Message: match.ParseID[match.MessageID](posted.MessageID), Locale: r.serverLocale(), Digest: render.Digest(message)}
		if err := b.play.SetRelayCard(ctx, r.input.Scope, card); err != nil {
			b.report(r.route, err) // its button still redraws it
		} else if old := state.Card; old.Message != 0 {
			to := edit.Address{Message: old.Message, Channel: old.Channel}
			b.editor.Show(edit.Target{Address: to, Route: r.route}, edit.Fixed(printer.RelayMoved(r.input.Scope)))
		}
	})
	return nil
}

// takeTurn answers in private, with a board or with why not. A clicked card is redrawn too, since it
// may be an older one, or in a channel where the bot cannot edit it otherwise.
func (b *bot) takeTurn(ctx context.Context, r *request) error {
	outcome, err := b.play.TakeTurn(ctx, r.input)
	_, mustWait := errors.AsType[*relay.WaitError](err)
	switch onCard := r.control.Verb == render.VerbTurnOnCard; {
	case err != nil && (!mustWait || !onCard):
		return err
	case !onCard:
		b.postBoard(r, &outcome)
		return nil
	case mustWait:
		b.followUp(r, b.explain(r, err))
	default:
		b.followUp(r, b.drawBoard(&outcome))
	}
	b.editor.Refresh(b.clickedRelayCard(r))
	return nil
}

func (b *bot) clickedRelayCard(r *request) edit.Target {
	return edit.Target{Address: r.address(), Route: r.route, Shared: true, Load: func(ctx context.Context) (edit.Content, error) {
		state, _, err := b.play.Relay(ctx, r.input.Scope)
		if err != nil {
			return edit.Content{}, err
		}
		printer, err := b.serverPrinter(ctx, r)
		return edit.Content{
			Version: edit.Version{Game: state.Holder.Game, Step: state.Turns},
			Draw:    func() *render.Message { return printer.RelayCard(r.input.Scope, state, *b.tiles.Load()) },
		}, err
	}}
}

// replayRelay shows the last win to whoever asks, which works even where the bot could not post it.
func (b *bot) replayRelay(ctx context.Context, r *request) error {
	reserved, err := b.reserve(r, replayCooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	state, _, err := b.play.Relay(ctx, r.input.Scope)
	switch {
	case err != nil:
		return err
	case !state.Won.Dealt():
		return refusal("relay.none_won")
	case r.control.Game != 0 && r.control.Game != state.WonBy:
		return refusal("relay.replay_gone")
	}
	reserved.start(true, func(ctx context.Context) (*render.Message, error) {
		message, err := r.printer().RelayReplay(ctx, r.input.Scope, state)
		if err != nil {
			return nil, err
		}
		return render.Private(message), nil
	})
	return nil
}

func (b *bot) serverPrinter(ctx context.Context, r *request) (*render.Printer, error) {
	locale, err := b.serverLanguage(ctx, r)
	return render.For(locale), err
}
