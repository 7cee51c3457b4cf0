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
		outcome, err := b.play.EnterContest(ctx, r.input, mode, r.control.Game)
		switch {
		case errors.Is(err, play.ErrClosed):
			if err := b.showContestResult(ctx, r, r.control.Game); !errors.Is(err, play.ErrNotFound) {
				return err
			}
			return play.ErrEventGone
		case err != nil:
			return err
		case outcome.Match.Finished() && mode.Policy().Standings:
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
	result, err := b.play.ContestResult(ctx, r.input, game)
	if err != nil {
		return err
	}
	b.reply(r, r.printer().ContestResult(&result))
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
