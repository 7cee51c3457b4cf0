package bot

import (
	"context"
	"slices"

	"twenty48/engine"
	"twenty48/engine/match"
)

func (b *bot) askReset(_ context.Context, r *request) error {
	size := r.options.size(engine.MaxSize, match.EverySize)
	if r.options.err != nil {
		return r.options.err
	}
	b.reply(r, r.words().AskReset(r.input.Seat, size))
	return nil
}

func (b *bot) reset(ctx context.Context, r *request) error {
	if err := b.play.Reset(ctx, r.input.Scope, r.control.Size); err != nil {
		return err
	}
	b.replace(r, r.words().WasReset(r.control.Size).Message())
	return nil
}

func (b *bot) showChannels(ctx context.Context, r *request) error {
	channels, err := b.play.Channels(ctx, r.input)
	if err != nil {
		return err
	}
	b.reply(r, r.words().Channels(r.input.Seat, channels))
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
	b.replace(r, r.words().Channels(r.input.Seat, channels))
	return nil
}

// explainLimit tells where a public post may go. If all those channels have been deleted, nobody
// could ever get there, so it lifts the limit.
func (b *bot) explainLimit(r *request, allowed []match.ChannelID) {
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	notice := r.words().NotInThisChannel(allowed)
	if existing, err := b.client.ChannelIDs(ctx, r.GuildID); err == nil {
		left := slices.DeleteFunc(slices.Clone(allowed), func(id match.ChannelID) bool { return !slices.Contains(existing, id.String()) })
		if len(left) > 0 {
			notice = r.words().NotInThisChannel(left)
		} else if b.play.LimitChannels(ctx, r.input.Scope, nil) == nil {
			notice = r.words().Notice("notice.limit_lifted")
		}
	}
	b.replyNow(r, notice.Message())
}
