package bot

import (
	"context"

	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) daily(ctx context.Context, r *request) error {
	outcome, err := b.play.Daily(ctx, r.input)
	if err != nil {
		return err
	}
	if outcome.Match.Finished() {
		return b.showDailyResult(ctx, r, outcome.Match.ID)
	}
	b.postBoard(r, &outcome)
	return nil
}

func (b *bot) dailyStandings(ctx context.Context, r *request) error {
	return b.showDailyResult(ctx, r, r.control.Game)
}

func (b *bot) showDailyResult(ctx context.Context, r *request, game match.GameID) error {
	result, err := b.play.DailyResult(ctx, r.input, game, false)
	if err != nil {
		return err
	}
	b.reply(r, render.DailyResult(&result))
	return nil
}

func (b *bot) shareDaily(ctx context.Context, r *request) error {
	if err := b.limits.checkCooldown(r.input.User, shareChore); err != nil {
		return err
	}
	result, err := b.play.DailyResult(ctx, r.input, r.control.Game, true)
	if err != nil {
		return err
	}
	b.limits.startCooldown(r.input.User, shareChore)
	b.tasks.call(func() {
		if !b.sent(r.route, r.Responder.Reply(render.DailyShare(&result))) {
			b.limits.cancelCooldown(r.input.User, shareChore)
		}
	})
	return nil
}
