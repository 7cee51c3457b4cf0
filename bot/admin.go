package bot

import (
	"context"
	"errors"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) removeScores(ctx context.Context, r *request) error {
	player := r.options.person("user")
	if player == nil {
		return badOptionError("user")
	}
	err := b.play.RemoveScores(ctx, play.Input{ID: r.input.ID, Name: player.name, Seat: match.Seat{Scope: r.input.Scope, User: player.id}})
	if errors.Is(err, play.ErrNoGame) {
		return refusal(render.NeverPlayed(player.name))
	}
	if err != nil {
		return err
	}
	b.reply(r, render.ScoresRemoved(player.name).Message())
	return nil
}

func (b *bot) askReset(_ context.Context, r *request) error {
	size := r.options.size(engine.MaxSize)
	if r.options.err != nil {
		return r.options.err
	}
	b.reply(r, render.AskReset(r.input.Seat, size))
	return nil
}

func (b *bot) reset(ctx context.Context, r *request) error {
	if err := b.play.Reset(ctx, r.input.Scope, r.control.Size); err != nil {
		return err
	}
	b.replace(r, render.WasReset(r.control.Size).Message())
	return nil
}

func (b *bot) showChannels(ctx context.Context, r *request) error {
	channels, err := b.play.Channels(ctx, r.input)
	if err != nil {
		return err
	}
	b.reply(r, render.Channels(r.input.Seat, channels))
	return nil
}

// limitChannels serves the select, and the button that chooses no channel at all.
func (b *bot) limitChannels(ctx context.Context, r *request) error {
	var channels []match.ChannelID
	for _, value := range r.MessageComponentData().Values {
		channel := match.ParseID[match.ChannelID](value)
		if channel == 0 || len(channels) == match.MaxChannels {
			return badOptionError("channels")
		}
		channels = append(channels, channel)
	}
	if err := b.play.LimitChannels(ctx, r.input.Scope, channels); err != nil {
		return err
	}
	b.replace(r, render.Channels(r.input.Seat, channels))
	return nil
}
