package bot

import (
	"context"
	"errors"

	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/solver"
	"twenty48/render"
)

func (b *bot) hintLatest(ctx context.Context, r *request) error {
	ticket, err := b.reserve(r, hintChore)
	if err != nil {
		return err
	}
	defer ticket.releaseUnused()
	outcome, err := b.play.HintLatest(ctx, r.input)
	if err != nil {
		return err
	}
	m := &outcome.Match
	b.refreshView(m.Seat, m.ID, m.Live.ID) // the board now says practice
	ticket.start(true, hintWork(&outcome))
	return nil
}

func (b *bot) hint(ctx context.Context, r *request) error {
	ticket, err := b.reserve(r, hintChore)
	if err != nil {
		return err
	}
	defer ticket.releaseUnused()
	outcome, err := b.play.Hint(ctx, r.input, r.board(), r.control.Verb == render.VerbHintYes)
	if err != nil || outcome.Effect != match.Hinted {
		return b.answerPress(r, &outcome, err)
	}
	// The click's answer redraws the card, which now says practice. The hint follows it.
	b.showBoard(r.address(), r.route, &outcome, ticket.job(true, hintWork(&outcome)))
	return nil
}

func hintWork(outcome *match.Outcome) slowWork {
	return func(ctx context.Context) (*render.Message, error) {
		options, err := solver.Hint(ctx, outcome.Match.Game.Board)
		if err != nil {
			return nil, err
		}
		return playersWords(outcome).Hint(&outcome.Match, options), nil
	}
}

func (b *bot) review(ctx context.Context, r *request) error {
	return b.reviewGame(ctx, r, r.control.Game)
}

func (b *bot) reviewGame(ctx context.Context, r *request, game match.GameID) error {
	ticket, err := b.reserve(r, reviewChore)
	if err != nil {
		return err
	}
	defer ticket.releaseUnused()
	recording, err := b.play.Reviewable(ctx, r.input, game)
	if err != nil {
		return err
	}
	ticket.start(true, func(ctx context.Context) (*render.Message, error) {
		turns, err := recording.Match.Game.Turns(recording.Log)
		if err != nil {
			return nil, err
		}
		report, err := solver.Review(ctx, turns)
		if err != nil {
			return nil, err
		}
		return r.words().Review(&recording, &report, *b.tiles.Load())
	})
	return nil
}

func (b *bot) tryFrom(ctx context.Context, r *request) error {
	outcome, err := b.play.TryFrom(ctx, r.input, r.control.Game, r.control.Number)
	if errors.Is(err, play.ErrJustOpened) {
		b.tasks.call(func() { b.sent(r.route, r.Responder.Acknowledge()) })
		return nil
	}
	if err != nil {
		return err
	}
	b.postBoard(r, &outcome)
	return nil
}
