package bot

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) invite(ctx context.Context, r *request) error {
	opponent, size := r.options.person("opponent"), r.options.size(match.MaxDuelSize, match.DefaultDuelSize)
	switch {
	case r.options.err != nil:
		return r.options.err
	case opponent == nil:
		return badOptionError("opponent")
	case opponent.isBot:
		return refusal("notice.duel_bot")
	case r.input.Scope.IsServer() && !opponent.isMember:
		return refusal("notice.duel_stranger")
	}
	return b.challenge(ctx, r, match.Duellist{User: opponent.id, Name: opponent.name}, size)
}

// rematch invites the other player of a finished duel to a new one of the same size.
func (b *bot) rematch(ctx context.Context, r *request) error {
	last, err := b.play.Duel(ctx, r.input.Scope, r.control.Game)
	switch {
	case errors.Is(err, play.ErrNotFound):
		return refusal("notice.duel_gone")
	case err != nil:
		return err
	case !last.Involves(r.input.User):
		return match.ErrNotInDuel
	}
	// The rival's name in the last duel may be out of date.
	return b.challenge(ctx, r, match.Duellist{User: last.Rival(r.input.User).User}, last.Size)
}

func (b *bot) challenge(ctx context.Context, r *request, opponent match.Duellist, size int) (err error) {
	if err := b.limits.CheckCooldown(r.input.User, inviteCooldown); err != nil {
		return err
	}
	if r.input.ServerLocale, err = b.serverLanguage(ctx, r); err != nil {
		return err
	}
	duel, err := b.play.Invite(ctx, r.input, opponent, size)
	switch {
	case err != nil:
		return err
	case duel.ID != match.GameID(r.input.ID):
		b.reply(r, r.printer().DuelAlreadyOpen(&duel))
	default:
		b.postInvitation(r, &duel)
	}
	return nil
}

func (b *bot) postInvitation(r *request, duel *match.Duel) {
	b.replyAndRecord(r, render.For(duel.Locale).Invitation(duel), func(ctx context.Context, id match.MessageID, _ bool) error {
		return b.play.SetDuelCard(ctx, duel.Scope, duel.ID, match.Card{Channel: r.input.Place.Channel, Message: id})
	})
}

func (b *bot) answerDuel(ctx context.Context, r *request) error {
	duel, err := b.play.AnswerDuel(ctx, r.input, r.control.Game, r.control.Verb == render.VerbAccept)
	if err != nil {
		return b.closeCardIfGone(ctx, r, err)
	}
	b.showDuel(r, &duel)
	if duel.Card.Message != r.clickedMessage() {
		b.inBackground(func() { b.updateDuelCard(duel.Scope, duel.ID) })
	}
	return nil
}

// playDuel serves a card's Play and Refresh buttons. Play too only redraws the card of a duel that is not running.
func (b *bot) playDuel(ctx context.Context, r *request) error {
	duel, err := b.play.Duel(ctx, r.input.Scope, r.control.Game)
	if err != nil {
		return b.closeCardIfGone(ctx, r, err)
	}
	if duel.Stage != match.Running || r.control.Verb == render.VerbRefresh {
		b.showDuel(r, &duel)
		return nil
	}
	outcome, err := b.play.PlayDuel(ctx, r.input, duel)
	return b.answerWithBoard(r, &outcome, err)
}

func (b *bot) duelResult(ctx context.Context, r *request) error {
	duel, err := b.play.Duel(ctx, r.input.Scope, r.control.Game)
	if errors.Is(err, play.ErrNotFound) {
		return refusal("notice.duel_gone")
	}
	if err != nil {
		return err
	}
	b.reply(r, render.Private(r.printer().Duel(&duel)))
	return nil
}

// closeCardIfGone takes the buttons off the card of a duel that has been deleted.
func (b *bot) closeCardIfGone(ctx context.Context, r *request, err error) error {
	if !errors.Is(err, play.ErrNotFound) {
		return err
	}
	locale, err := b.serverLanguage(ctx, r)
	if err != nil {
		return err
	}
	b.replace(r, b.goneCard(r.control.Game, r.cardPrinters()(locale)))
	return nil
}

// goneCard is the card of a deleted duel. A recent one must have been called off. An older one may have
// had a winner when its time ran out, so its card does not say that.
func (b *bot) goneCard(id match.GameID, printer *render.Printer) *render.Message {
	if invited, _ := discordgo.SnowflakeTimestamp(id.String()); b.now().Sub(invited) < match.DuelTime {
		return printer.DuelCalledOff()
	}
	return printer.DuelGoneCard()
}

// showDuel redraws a clicked card, which is the public one or a private copy.
func (b *bot) showDuel(r *request, duel *match.Duel) {
	b.editor.Show(b.cardTarget(r.address(), duel.Scope, duel.ID, r.cardPrinters()), cardContent(duel, r.cardPrinters()(duel.Locale)))
}

// cardPrinters gives the printer for a card, from the language in which its duel was posted.
type cardPrinters func(match.Locale) *render.Printer

func asPosted(locale match.Locale) *render.Printer { return render.For(locale) }

// cardPrinters keeps the public card in one language. A private copy is in its reader's.
func (r *request) cardPrinters() cardPrinters {
	if r.clickedInPrivate() {
		return func(match.Locale) *render.Printer { return r.printer() }
	}
	return asPosted
}

// updateDuelCard redraws a duel's public card through its channel, since its last token may have expired.
func (b *bot) updateDuelCard(scope match.Scope, id match.GameID) {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	duel, err := b.play.Duel(ctx, scope, id)
	if err == nil && duel.Card != (match.Card{}) {
		b.editor.Refresh(b.cardTarget(cardAddress(duel.Card), scope, id, asPosted))
	} else if err != nil && !errors.Is(err, play.ErrNotFound) {
		b.report(duelCardRoute, err)
	}
}

// showDuelEnd edits the card of a duel that ended without a click on it. It does not load the duel,
// which may be about to be deleted.
func (b *bot) showDuelEnd(duel match.Duel) {
	printer := render.For(duel.Locale)
	last := cardContent(&duel, printer)
	if !duel.Closed() {
		last = edit.Fixed(printer.DuelCalledOff())
	}
	if card := duel.Card; card != (match.Card{}) {
		b.editor.Show(edit.Target{Address: cardAddress(card), Route: duelCardRoute}, last)
	}
}

func cardAddress(card match.Card) edit.Address {
	return edit.Address{Message: card.Message, Channel: card.Channel}
}

// cardTarget is shared, since both players' lanes update a card, in no fixed order.
func (b *bot) cardTarget(to edit.Address, scope match.Scope, id match.GameID, printerFor cardPrinters) edit.Target {
	return edit.Target{Address: to, Route: duelCardRoute, Shared: true, Load: func(ctx context.Context) (edit.Content, error) {
		duel, err := b.play.Duel(ctx, scope, id)
		if errors.Is(err, play.ErrNotFound) {
			state, err := b.play.ServerState(ctx, scope)
			if err != nil {
				return edit.Content{}, err
			}
			return edit.Fixed(b.goneCard(id, printerFor(state.Locale()))), nil
		}
		return cardContent(&duel, printerFor(duel.Locale)), err
	}}
}

func cardContent(duel *match.Duel, printer *render.Printer) edit.Content {
	version := edit.Version{Game: duel.ID, Phase: int(duel.Stage)}
	for _, side := range duel.Sides() {
		if side.Finished {
			version.Step++
		}
	}
	return edit.Content{Version: version, Draw: func() *render.Message { return printer.Duel(duel) }}
}
