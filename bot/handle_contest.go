package bot

import (
	"context"
	"errors"

	"twenty48/bot/play"
	"twenty48/engine/match"
)

// enter makes the handler that opens the player's game in a mode's current contest, or shows its result if it is over.
func enter(mode match.Mode) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		outcome, err := b.play.Enter(ctx, r.input, mode, r.control.Game)
		switch {
		case errors.Is(err, play.ErrClosed):
			return b.showContestResult(ctx, r, 0)
		case err != nil:
			return err
		case outcome.Match.Finished():
			return b.showContestResult(ctx, r, outcome.Match.ID)
		}
		b.postBoard(r, &outcome)
		return nil
	}
}

func (b *bot) contestStandings(ctx context.Context, r *request) error {
	return b.showContestResult(ctx, r, r.control.Game)
}

func (b *bot) showContestResult(ctx context.Context, r *request, game match.GameID) error {
	result, err := b.play.ContestResult(ctx, r.input, game, false)
	if err != nil {
		return err
	}
	b.reply(r, r.words().DailyResult(&result))
	return nil
}

func (b *bot) shareResult(ctx context.Context, r *request) error {
	if err := b.limits.CheckCooldown(r.input.User, shareCooldown); err != nil {
		return err
	}
	result, err := b.play.ContestResult(ctx, r.input, r.control.Game, true)
	if err != nil {
		return err
	}
	b.limits.StartCooldown(r.input.User, shareCooldown)
	b.inBackground(func() {
		if !b.sent(r.route, r.Responder.Reply(r.words().DailyShare(&result))) {
			b.limits.CancelCooldown(r.input.User, shareCooldown)
		}
	})
	return nil
}

// reviewDay serves the button under a day's results, which is the same for everyone.
func (b *bot) reviewDay(ctx context.Context, r *request) error {
	game, err := b.play.DailyOf(ctx, r.input, r.control.Day)
	if err != nil {
		return err
	}
	return b.reviewGame(ctx, r, game)
}
