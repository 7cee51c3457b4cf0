package bot

import (
	"context"
	"errors"
	"slices"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) askReset(ctx context.Context, r *request) error {
	size := r.options.size(engine.MaxSize, match.AllSizes)
	if r.options.err != nil {
		return r.options.err
	}
	state, err := b.play.ServerState(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	b.reply(r, r.printer().ResetQuestion(r.input.User, state, size))
	return nil
}

func (b *bot) reset(ctx context.Context, r *request) error {
	before, err := b.play.ServerState(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	if err := b.play.Reset(ctx, r.input.Scope, r.control.Size); err != nil {
		return b.explainHalfDone(r, err, "notice.reset_half_done")
	}
	b.replace(r, r.printer().ResetDone(before, r.control.Size).Message())
	return nil
}

// explainHalfDone says which part of a change is stored, if it stopped halfway. The question stays, to be answered again.
func (b *bot) explainHalfDone(r *request, err error, notice render.Key) error {
	if !errors.Is(err, play.ErrPartial) {
		return err
	}
	b.report(r.route, err)
	b.reply(r, r.notice(notice))
	return nil
}

func (b *bot) showChannels(ctx context.Context, r *request) error {
	state, err := b.play.ServerState(ctx, r.input.Scope)
	if err != nil {
		return err
	}
	b.reply(r, r.printer().Channels(r.input.PlayerID, state.Server.Channels))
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
	if _, err := b.play.ChangeServer(ctx, r.input.Scope, func(server *match.Server) { server.Channels = channels }); err != nil {
		return err
	}
	b.replace(r, r.printer().Channels(r.input.PlayerID, channels))
	return nil
}

// explainLimit tells where a public post may go, without the channels that are known to be deleted.
func (b *bot) explainLimit(r *request, allowed []match.ChannelID) {
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	if left := b.withoutDeleted(ctx, r.GuildID, allowed); len(left) > 0 {
		b.replyNow(r, r.printer().NotInThisChannel(left).Message())
	} else {
		b.replyNow(r, r.notice("notice.limit_gone"))
	}
}

// withoutDeleted asks about each channel that Discord does not list, since the list also leaves out hidden
// ones. It stops asking at the first of those, as Discord counts such refusals against the bot.
func (b *bot) withoutDeleted(ctx context.Context, server string, ids []match.ChannelID) []match.ChannelID {
	visible, err := b.client.Channels(ctx, server)
	asking := err == nil
	return slices.DeleteFunc(slices.Clone(ids), func(id match.ChannelID) bool {
		if !asking || slices.ContainsFunc(visible, func(c discord.Channel) bool { return c.ID == id.String() }) {
			return false
		}
		_, err := b.client.Channel(ctx, id.String())
		asking = errors.Is(err, discord.ErrChannelDeleted)
		return asking
	})
}
