package bot

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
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
	b.replyAndRecord(r, message, func(ctx context.Context, id match.MessageID, private bool) error {
		if private || r.editableChannel() == 0 {
			b.editor.NoteShown(id, relayVersion(message))
			b.editor.Verify(b.watchRelayCard(r, edit.Address{Message: id, Token: discord.ReplyToken{Responder: r.Responder}, TokenExpires: r.tokenExpires}))
			return nil
		}
		card := relay.Card{Place: r.input.Place, Message: id, Locale: r.serverLocale(), Digest: render.Digest(message)}
		old, err := b.play.SetRelayCard(ctx, r.input.Scope, card)
		if err == nil && old.Message != 0 {
			to := edit.Address{Message: old.Message, Channel: old.Channel}
			b.editor.Show(edit.Target{Address: to, Route: r.route}, edit.Fixed(printer.RelayMoved(r.input.Scope)))
		}
		return err
	})
	return nil
}

// takeTurn answers with a private board, or with why not, and never by a follow-up: those share a limit
// that a crowd would use up. Such an answer's token cannot edit the clicked card. So where nothing
// else can, a member who finds the board held is answered by the card itself, which says who holds it.
func (b *bot) takeTurn(ctx context.Context, r *request) error {
	outcome, err := b.play.TakeTurn(ctx, r.input)
	wait, mustWait := errors.AsType[*relay.WaitError](err)
	switch to := r.channelAddress(); {
	case r.control.Verb != render.VerbTurnOnCard, err != nil && !mustWait:
	case to.Channel != 0:
		b.inBackground(func() { b.watchIfBehind(r, to) })
	case mustWait && wait.Why == relay.BoardHeld:
		if card, usable := b.watchedRelayCard(r.input.Scope.Server, wait.Until); !usable || card.Message != to.Message {
			return b.refreshRelay(ctx, r)
		}
	}
	return b.answerWithBoard(r, &outcome, err)
}

// watchIfBehind redraws a clicked card through its channel, unless the announcer keeps it current.
// An older card only points to the newest, so that no name is left on it.
func (b *bot) watchIfBehind(r *request, to edit.Address) {
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	state, _, err := b.play.Relay(ctx, r.input.Scope)
	if err == nil && (state.Card.Message < to.Message || state.Card.Message == to.Message && state.Card.Digest == 0) {
		b.editor.Verify(b.watchRelayCard(r, to))
	}
}

// refreshRelay redraws the clicked card, whose token then keeps it current for longer than a turn lasts.
func (b *bot) refreshRelay(_ context.Context, r *request) error {
	b.editor.Refresh(b.watchRelayCard(r, r.address()))
	return nil
}

// watchRelayCard notes how to edit a card that the announcer may not keep current, as in a channel
// where only a token can edit. A server has one such card, in this process's memory.
func (b *bot) watchRelayCard(r *request, to edit.Address) edit.Target {
	card := edit.Target{Address: to, Route: r.route, Shared: true, Load: func(ctx context.Context) (edit.Content, error) {
		state, _, err := b.play.Relay(ctx, r.input.Scope)
		if err != nil {
			return edit.Content{}, err
		}
		printer, err := b.serverPrinter(ctx, r)
		message := printer.RelayCard(r.input.Scope, state, *b.tiles.Load())
		return edit.Content{Version: relayVersion(message), Draw: func() *render.Message { return message }}, err
	}}
	b.relayCards.Add(r.input.Scope.Server, card)
	return card
}

func relayVersion(card *render.Message) edit.Version {
	return edit.Version{Step: int(render.Digest(card))}
}

// watchedRelayCard reports false if a server has no such card, or no way to edit it at a moment.
func (b *bot) watchedRelayCard(server match.ServerID, at time.Time) (card edit.Target, usable bool) {
	card, _ = b.relayCards.Peek(server)
	card.Address, usable = card.At(at)
	return card, usable
}

// followRelayCard brings a server's watched card up to date, unless it is the one that is current.
func (b *bot) followRelayCard(server match.ServerID, current match.MessageID) {
	if card, ok := b.watchedRelayCard(server, b.now()); ok && card.Message != current {
		b.editor.Verify(card)
	}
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
