package bot

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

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
	if err := b.limits.checkCooldown(r.input.User, inviteChore); err != nil {
		return err
	}
	r.input.ServerLocale = r.serverLocale()
	duel, err := b.play.Invite(ctx, r.input, match.Duellist{User: opponent.id, Name: opponent.name}, size)
	switch {
	case err != nil:
		return err
	case duel.ID != match.GameID(r.input.ID):
		b.reply(r, r.words().DuelAlreadyOpen(&duel))
	default:
		b.tasks.call(func() { b.postInvitation(r, &duel) })
	}
	return nil
}

func (b *bot) postInvitation(r *request, duel *match.Challenge) {
	posted, err := r.Responder.ReplyForID(render.For(duel.Locale).Invitation(duel))
	if !b.sent(r.route, err) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	card := match.Card{Channel: r.input.Place.Channel, Message: match.ParseID[match.MessageID](posted.MessageID)}
	if err := b.play.PlaceCard(ctx, duel.Scope, duel.ID, card); err != nil {
		b.report(duelCardRoute, err) // its buttons still redraw it
	}
}

func (b *bot) answerDuel(ctx context.Context, r *request) error {
	duel, err := b.play.Answer(ctx, r.input, r.control.Game, r.control.Verb == render.VerbAccept)
	if err != nil {
		return b.closeCardIfGone(r, err)
	}
	b.showDuel(r, &duel)
	if duel.Card.Message != r.clickedMessage() {
		b.tasks.call(func() { b.updateDuelCard(duel.Scope, duel.ID) })
	}
	return nil
}

func (b *bot) playDuel(ctx context.Context, r *request) error {
	duel, err := b.play.Duel(ctx, r.input.Scope, r.control.Game)
	if err != nil {
		return b.closeCardIfGone(r, err)
	}
	if duel.Stage != match.Running {
		b.showDuel(r, &duel)
		return nil
	}
	outcome, err := b.play.PlayDuel(ctx, r.input, duel)
	if err != nil {
		return err
	}
	b.postBoard(r, &outcome)
	return nil
}

func (b *bot) refreshDuel(ctx context.Context, r *request) error {
	duel, err := b.play.Duel(ctx, r.input.Scope, r.control.Game)
	if err != nil {
		return b.closeCardIfGone(r, err)
	}
	b.showDuel(r, &duel)
	return nil
}

func (b *bot) duelResult(ctx context.Context, r *request) error {
	duel, err := b.play.Duel(ctx, r.input.Scope, r.control.Game)
	if errors.Is(err, play.ErrGone) {
		return refusal("notice.duel_gone")
	}
	if err != nil {
		return err
	}
	b.reply(r, render.Private(r.words().Duel(&duel)))
	return nil
}

// closeCardIfGone takes the buttons off the card of a duel that has been deleted.
func (b *bot) closeCardIfGone(r *request, err error) error {
	if !errors.Is(err, play.ErrGone) {
		return err
	}
	b.replace(r, b.goneCard(r.control.Game, r.cardWords()))
	return nil
}

// goneCard says that a deleted duel was called off only if it is too young to have been decided on time.
func (b *bot) goneCard(id match.GameID, words *render.Printer) *render.Message {
	if invited, _ := discordgo.SnowflakeTimestamp(id.String()); b.now().Sub(invited) < match.DuelTime {
		return words.DuelCalledOff()
	}
	return words.DuelGoneCard()
}

// showDuel redraws a clicked card, which is the public one or a private copy.
func (b *bot) showDuel(r *request, duel *match.Challenge) {
	clicked := b.cardRepaint(r.address(), duel.Scope, duel.ID, r.cardWords())
	clicked.known = cardPicture(duel, r.cardWords())
	b.painter.mark(clicked)
}

// updateDuelCard finds a duel's public card, and has it redrawn.
func (b *bot) updateDuelCard(scope match.Scope, id match.GameID) {
	ctx, cancel := context.WithTimeout(context.Background(), longBudget)
	defer cancel()
	duel, err := b.play.Duel(ctx, scope, id)
	if err == nil {
		b.refreshCard(&duel)
	} else if !errors.Is(err, play.ErrGone) {
		b.report(duelCardRoute, err)
	}
}

// showDuelEnd paints the card of a duel that no click on it has ended. The duel may be deleted next,
// so the card is drawn from what is known now.
func (b *bot) showDuelEnd(duel match.Challenge) {
	words := render.For(duel.Locale)
	last := cardPicture(&duel, words)
	if !duel.Closed() {
		last = &picture{draw: words.DuelCalledOff}
	}
	if card := duel.Card; card != (match.Card{}) {
		b.painter.mark(&repaint{address: address{message: card.Message, channel: card.Channel}, route: duelCardRoute, known: last})
	}
}

// refreshCard redraws a public card through its channel, since its last token may be past its 15 minutes.
func (b *bot) refreshCard(duel *match.Challenge) {
	if card := duel.Card; card != (match.Card{}) {
		b.painter.mark(b.cardRepaint(address{message: card.Message, channel: card.Channel}, duel.Scope, duel.ID, render.For(duel.Locale)))
	}
}

// cardRepaint always looks again, since two players' lanes feed a card in no set order.
func (b *bot) cardRepaint(to address, scope match.Scope, id match.GameID, words *render.Printer) *repaint {
	return &repaint{address: to, route: duelCardRoute, recheck: true, load: func(ctx context.Context) (*picture, error) {
		duel, err := b.play.Duel(ctx, scope, id)
		if errors.Is(err, play.ErrGone) {
			return &picture{draw: func() *render.Message { return b.goneCard(id, words) }}, nil
		}
		return cardPicture(&duel, words), err
	}}
}

func cardPicture(duel *match.Challenge, words *render.Printer) *picture {
	shown := state{game: duel.ID, phase: int(duel.Stage)}
	for _, side := range duel.Sides() {
		if side.Finished {
			shown.step++
		}
	}
	return &picture{shown, func() *render.Message { return words.Duel(duel) }}
}
