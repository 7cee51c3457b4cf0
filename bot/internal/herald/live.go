package herald

import (
	"context"
	"encoding/json"
	"hash/fnv"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/render"
)

// trustedFor is how long a live leaderboard that has not changed is taken to be still there.
const trustedFor = time.Hour

// paintLive brings the live leaderboard up to date, or posts it, or takes it down.
func (v *visit) paintLive(ctx context.Context) error {
	results, live := &v.Server.Results, v.Season.Live
	if !results.On() {
		return v.takeDownLive(ctx)
	}
	if v.Season.PostTrouble.Pauses(results.Channel, v.Now) {
		return errPaused
	}
	message, err := v.drawLive(ctx)
	if err != nil {
		return err
	}
	digest, due := digestOf(message), live.Painted.Add(match.LivePace)
	switch {
	case live.For != results.Chosen:
		return v.postLive(ctx, message)
	case digest == live.Digest && v.Now.Sub(live.Painted) < trustedFor && v.Season.PostTrouble.Cause == match.NoTrouble:
		return nil
	case v.Now.Before(due):
		v.again = due
		return nil
	}
	switch bare, err := v.edit(ctx, live.Card, message); {
	case discord.HasCode(err, discordgo.ErrCodeUnknownMessage):
		return v.postLive(ctx, message)
	case err != nil:
		return v.pauseIfRefused(ctx, live.Channel, err)
	case bare:
		if _, err := v.edit(ctx, live.Card, render.WithoutEmbeds(message)); err != nil {
			return v.pauseIfRefused(ctx, live.Channel, err)
		}
		return v.pauseForPermission(ctx, live.Channel)
	}
	return v.note(ctx, func(s *match.Season) {
		s.Live.Digest, s.Live.Painted, s.PostTrouble = digest, v.herald.Now(), match.Trouble{}
	})
}

func (v *visit) drawLive(ctx context.Context) (*render.Message, error) {
	pages, err := v.herald.Play.Tops(ctx, v.Scope, v.LiveTables()...)
	if err != nil {
		return nil, err
	}
	return v.words().LivePost(v.Agenda, pages), nil
}

func digestOf(message *render.Message) uint64 {
	digest := fnv.New64a()
	_ = json.NewEncoder(digest).Encode(message) // a message has no value that JSON refuses
	return digest.Sum64()
}

// edit reports whether the edit left the message bare of its embeds.
func (v *visit) edit(ctx context.Context, card match.Card, message *render.Message) (bare bool, err error) {
	err = v.call(ctx, func(c *discord.Client) error {
		permit, err := c.AwaitEdit(ctx, card.Channel.String())
		if err == nil {
			bare, err = permit.Edit(ctx, card.Message.String(), message)
		}
		return err
	})
	return bare, err
}

// postLive posts a live leaderboard in place of the last.
func (v *visit) postLive(ctx context.Context, message *render.Message) error {
	results, digest := v.Server.Results, digestOf(message)
	name := "live " + results.Chosen.String() + " after " + v.Season.Live.Message.String()
	if _, cutOff := v.Season.Began(v.nonce(results.Channel, name)); cutOff {
		digest, v.again = 0, v.Now.Add(match.LivePace) // the earlier try may have posted older scores
	}
	return v.post(ctx, post{
		name: name, channel: results.Channel, message: message, before: v.deleteLive,
		record: func(s *match.Season, id match.MessageID) {
			s.Live = match.Live{Card: match.Card{Channel: results.Channel, Message: id}, For: results.Chosen, Digest: digest, Painted: v.herald.Now()}
		},
	})
}

func (v *visit) takeDownLive(ctx context.Context) error {
	if v.Season.Live.Message == 0 {
		return nil
	}
	if err := v.deleteLive(ctx); err != nil {
		return err
	}
	return v.note(ctx, func(s *match.Season) { s.Live = match.Live{} })
}

func (v *visit) deleteLive(ctx context.Context) error {
	live := v.Season.Live
	if live.Message == 0 {
		return nil
	}
	return v.tidy(ctx, func(c *discord.Client) error {
		return c.DeleteMessage(ctx, live.Channel.String(), live.Message.String())
	})
}
