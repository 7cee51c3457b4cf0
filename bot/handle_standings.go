package bot

import (
	"context"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

func (b *bot) leaderboard(ctx context.Context, r *request) error {
	period, fallback := orZero(periodChoices.read(&r.options, "period")), play.LatestSize
	if period == match.Champions || !r.input.Scope.IsServer() {
		fallback = match.AllSizes
	}
	size := r.options.size(engine.MaxSize, fallback)
	if r.options.err != nil {
		return r.options.err
	}
	private, err := b.play.Private(ctx, r.input)
	if err != nil {
		return err
	}
	if !r.input.Scope.IsServer() {
		return b.personalBests(ctx, r, period, size, private)
	}
	message, err := b.ranking(ctx, r, period, size, 0)
	if err != nil {
		return err
	}
	b.reply(r, render.PrivateIf(private, message))
	return nil
}

func (b *bot) ranking(ctx context.Context, r *request, period match.Period, size, number int) (*render.Message, error) {
	if period == match.Champions {
		page, err := b.play.Champions(ctx, r.input, size, number)
		return r.printer().Champions(&page, size, r.input.PlayerID), err
	}
	page, err := b.play.Leaderboard(ctx, r.input, period, size, number)
	return r.printer().Leaderboard(&page, period, r.input.PlayerID, r.input.Name), err
}

func (b *bot) personalBests(ctx context.Context, r *request, period match.Period, size int, private bool) error {
	if !period.HasSizes() {
		return play.ErrServerOnly
	}
	bests, err := b.play.PersonalBests(ctx, r.input.User, period, size)
	if err != nil {
		return err
	}
	b.reply(r, render.PrivateIf(private, r.printer().PersonalBests(bests, period, r.input.Name)))
	return nil
}

// openForWeek serves the Play button under a week's leaderboard, which leads to a game that counts for it.
func (b *bot) openForWeek(ctx context.Context, r *request) error {
	outcome, err := b.play.OpenForWeek(ctx, r.input, r.control.Size)
	if err == nil && outcome.Effect == report.AsksNew {
		b.postBoard(r, &outcome, r.notice("notice.not_this_week"))
		return nil
	}
	return b.answerWithBoard(r, &outcome, err)
}

// turnPage serves a leaderboard's buttons and menus. It changes the message for the member who posted it.
// Anyone else gets a private copy, with their own rank.
func (b *bot) turnPage(ctx context.Context, r *request) error {
	chosen := render.LeaderboardChosen(r.control, r.MessageComponentData().Values)
	message, err := b.ranking(ctx, r, chosen.Period, chosen.Size, chosen.Number)
	if err != nil {
		return err
	}
	if r.control.Owner == r.input.User {
		b.replace(r, message)
	} else {
		b.reply(r, render.Private(message))
	}
	return nil
}

func (b *bot) stats(ctx context.Context, r *request) error {
	playerID, name := r.input.PlayerID, r.input.Name
	if other := r.options.person("user"); other != nil {
		playerID.User, name = other.id, other.name
	}
	if r.options.err != nil {
		return r.options.err
	}
	if playerID.User != r.input.User && !playerID.Scope.IsServer() {
		return refusal("notice.own_stats_only")
	}
	reserved, err := b.reserve(r, statsCooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	private, err := b.play.Private(ctx, r.input)
	if err != nil {
		return err
	}
	stats, err := b.play.Stats(ctx, playerID)
	if err != nil {
		return err
	}
	reserved.start(private, func(context.Context) (*render.Message, error) {
		message, err := r.printer().Stats(&stats, name)
		if err != nil {
			return nil, err
		}
		return render.PrivateIf(private, message), nil
	})
	return nil
}
