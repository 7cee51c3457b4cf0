package bot

import (
	"context"
	"errors"
	"strconv"
	"strings"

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
	switch {
	case r.options.err != nil:
		return r.options.err
	case other != nil && other.id != input.User:
		input.User, input.Name, input.ForAdmin = other.id, other.name, true
		if find == nil {
			find = (*play.Service).LeadingGame
		}
	case find == nil:
		find = (*play.Service).LastGame
	}
	return b.replayFound(r, input, func() (report.Recording, error) { return find(b.play, ctx, input, size) })
}

// replayDaily serves the menu of a player's dailies.
func (b *bot) replayDaily(ctx context.Context, r *request) error {
	day, err := strconv.Atoi(strings.Join(r.MessageComponentData().Values, " "))
	if err != nil {
		return errUnknown
	}
	input := r.input
	if r.control.Player != input.User {
		input.User, input.Name, input.ForAdmin = r.control.Player, "", true
	}
	return b.replayFound(r, input, func() (report.Recording, error) { return b.play.DailyGame(ctx, input, match.Day(day)) })
}

// replayFound replays a game of the input's player. Only admins see another's: ranked games alone, and privately.
func (b *bot) replayFound(r *request, input play.Input, find func() (report.Recording, error)) error {
	switch {
	case input.ForAdmin && !input.Scope.IsServer():
		return play.ErrServerOnly
	case input.ForAdmin && !r.by(admins):
		return errNotAdmin
	}
	return b.startReplay(r, func() (report.Recording, error) {
		recording, err := find()
		if input.ForAdmin {
			recording.Choice = report.Choice{} // it is worded for the game's own player
			if errors.Is(err, play.ErrNoRecord) {
				err = refusal("notice.no_score_to_watch")
			}
		}
		if input.Private == nil && recording.Match.Live.Private {
			recording.Private = true
		}
		return recording, err
	})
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
	reserved.start(recording.Private, func(ctx context.Context) (*render.Message, error) {
		message, err := r.printer().Replay(ctx, &recording)
		if err == nil && len(recording.Dailies) > 0 {
			message.Components = append(message.Components, r.printer().DailiesMenu(r.input.PlayerID, recording.Match.User, recording.Dailies))
		}
		return message, err
	})
	return nil
}
