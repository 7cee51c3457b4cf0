package herald

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/render"
)

// recheckLiveAfter is when an unchanged live leaderboard is edited anyway, to learn whether it was deleted.
const recheckLiveAfter = time.Hour

// updateLive edits the live leaderboard, or posts it, or deletes it if results are off.
func (v *visit) updateLive(ctx context.Context) error {
	results, live := &v.Server.Results, v.Season.Live
	if !results.On() {
		return v.removeLive(ctx)
	}
	if v.Season.PostTrouble.Pauses(results.Channel, v.Now) {
		return errPaused
	}
	message, err := v.drawLive(ctx)
	if err != nil {
		return err
	}
	// The last edit is in the future if the clock was ahead at the time.
	digest, sinceEdit := render.Digest(message), v.Now.Sub(live.Painted).Abs()
	switch {
	case live.For != results.Chosen:
		return v.postLive(ctx, message)
	case digest == live.Digest && sinceEdit < recheckLiveAfter && v.Season.PostTrouble.Cause == match.NoTrouble:
		return nil
	case sinceEdit < match.LivePace:
		v.again = match.Sooner(v.again, live.Painted.Add(match.LivePace))
		return nil
	}
	switch asText, err := v.herald.Channels.EditNow(ctx, live.Card, message); {
	case errors.Is(err, discord.ErrMessageDeleted):
		return v.postLive(ctx, message)
	case err != nil:
		return v.pauseIfRefused(ctx, live.Channel, err)
	case asText:
		return v.pauseForPermission(ctx, live.Channel, match.CannotEmbed)
	}
	return v.save(ctx, func(s *match.Season) {
		s.Live.Digest, s.Live.Painted, s.PostTrouble = digest, v.herald.Now(), match.Trouble{}
	})
}

func (v *visit) drawLive(ctx context.Context) (*render.Message, error) {
	pages, err := v.herald.Play.Tops(ctx, v.Scope, v.LiveTables()...)
	if err != nil {
		return nil, err
	}
	return v.printer().LivePost(v.Agenda, pages), nil
}

// postLive posts a live leaderboard, and then deletes the last one.
func (v *visit) postLive(ctx context.Context, message *render.Message) error {
	results, digest := v.Server.Results, render.Digest(message)
	name := "live " + results.Chosen.String() + " after " + v.Season.Live.Message.String()
	soon := match.Sooner(v.again, v.Now.Add(match.LivePace))
	if _, interrupted := v.Season.Began(v.nonce(results.Channel, name)); interrupted {
		digest, v.again = 0, soon // the earlier try may have posted older scores
	}
	return v.post(ctx, post{
		name: name, channel: results.Channel, message: message, beforeRecord: v.deleteLive,
		record: func(s *match.Season, id match.MessageID) {
			if id == 0 { // it has been deleted already, so it is posted again once Discord forgets the nonce
				v.again = soon
				return
			}
			s.Live = match.Live{Card: match.Card{Channel: results.Channel, Message: id}, For: results.Chosen, Digest: digest, Painted: v.herald.Now()}
		},
	})
}

func (v *visit) removeLive(ctx context.Context) error {
	if v.Season.Live.Message == 0 {
		return nil
	}
	if err := v.deleteLive(ctx); err != nil {
		return err
	}
	return v.save(ctx, func(s *match.Season) { s.Live = match.Live{} })
}

func (v *visit) deleteLive(ctx context.Context) error {
	live := v.Season.Live
	if live.Message == 0 {
		return nil
	}
	return ignoreRefusal(v.herald.Client.DeleteMessage(ctx, live.Channel.String(), live.Message.String()))
}
