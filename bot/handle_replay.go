package bot

import (
	"context"
	"errors"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// gameFinder loads the game that a replay is of.
type gameFinder func(s *play.Service, ctx context.Context, input play.Input, size int) (report.Recording, error)

func rankedGame(period match.Period) gameFinder {
	return func(s *play.Service, ctx context.Context, input play.Input, size int) (report.Recording, error) {
		return s.RankedGame(ctx, input, period, size)
	}
}

func eventGame(s *play.Service, ctx context.Context, input play.Input, _ int) (report.Recording, error) { //nolint:revive // the order of a method expression
	return s.EventGame(ctx, input)
}

func leagueGame(s *play.Service, ctx context.Context, input play.Input, _ int) (report.Recording, error) { //nolint:revive // the order of a method expression
	return s.DailyGame(ctx, input, 0)
}

func (b *bot) replay(ctx context.Context, r *request) error {
	find, size, other := orZero(gameChoices.read(&r.options, "game")), r.options.size(engine.MaxSize, match.AllSizes), r.options.person("user")
	input := r.input
	input.Private = optional[bool](&r.options, "private")
	switch watching := other != nil && other.id != input.User; {
	case r.options.err != nil:
		return r.options.err
	case watching && !input.Scope.IsServer():
		return play.ErrServerOnly
	case watching && !r.by(admins):
		return errNotAdmin
	case watching:
		// An admin sees only what a leaderboard holds, and alone.
		input.User, input.Name, input.ForAdmin = other.id, other.name, true
		if find == nil {
			find = (*play.Service).LeadingGame
		}
	case find == nil:
		find = (*play.Service).LastGame
	}
	err := b.startReplay(r, func() (report.Recording, error) {
		recording, err := find(b.play, ctx, input, size)
		if input.ForAdmin {
			recording.Choice = report.Choice{} // it is worded for the game's own player
		}
		if input.Private == nil && recording.Match.Live.Private {
			recording.Private = true
		}
		return recording, err
	})
	if errors.Is(err, play.ErrNoRecord) && input.ForAdmin {
		return refusal("notice.no_score_to_watch")
	}
	return err
}

// replayEnded serves the button under a finished game. A private board gets a private replay.
func (b *bot) replayEnded(ctx context.Context, r *request) error {
	if r.clickedInPrivate() {
		r.input.Private = new(true)
	}
	return b.startReplay(r, func() (report.Recording, error) { return b.play.Game(ctx, r.input, r.control.Game) })
}

func (b *bot) startReplay(r *request, load func() (report.Recording, error)) error {
	reserved, err := b.reserve(r, replayCooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	recording, err := load()
	if err != nil {
		return err
	}
	reserved.start(recording.Private, func(ctx context.Context) (*render.Message, error) { return r.printer().Replay(ctx, &recording) })
	return nil
}
