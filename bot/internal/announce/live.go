package announce

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// recheckLiveAfter is when an unchanged live leaderboard is edited anyway, to learn whether it was deleted.
const recheckLiveAfter = time.Hour

// updateLive edits the live leaderboard, or posts it, or deletes it if results are off.
func (v *run) updateLive(ctx context.Context) error {
	results, live := &v.Server.Results, v.Season.Live
	if !results.On() {
		return v.removeLive(ctx)
	}
	if v.Season.PostFailure.Pauses(results.Channel, v.Now) {
		return errPaused
	}
	message, err := v.drawLive(ctx)
	if err != nil {
		return err
	}
	// The last edit is in the future if the clock was ahead at the time.
	digest, sinceEdit := render.Digest(message), v.Now.Sub(live.Edited).Abs()
	switch {
	case live.For != results.Chosen:
		return v.postLive(ctx, message)
	case digest == live.Digest && sinceEdit < recheckLiveAfter && v.Season.PostFailure.Cause == season.NoFailure:
		return nil
	case sinceEdit < season.LiveInterval:
		v.again = match.Earliest(v.again, live.Edited.Add(season.LiveInterval))
		return nil
	}
	switch asText, err := v.announcer.Channels.EditNow(ctx, live.Card, message); {
	case errors.Is(err, discord.ErrMessageDeleted):
		return v.postLive(ctx, message)
	case errors.Is(err, discord.ErrThreadArchived):
		return nil // the next post reopens the thread
	case err != nil:
		return v.pauseIfRefused(ctx, live.Channel, err)
	case asText:
		return v.pauseForPermission(ctx, live.Channel, season.CannotEmbed)
	}
	return v.save(ctx, func(s *season.Season) {
		s.Live.Digest, s.Live.Edited, s.PostFailure = digest, v.announcer.Now(), season.Failure{}
	})
}

func (v *run) drawLive(ctx context.Context) (*render.Message, error) {
	pages, err := v.announcer.Play.FirstPages(ctx, v.Scope, v.LiveLeaderboards()...)
	if err != nil {
		return nil, err
	}
	return v.printer().LivePost(v.ServerState, pages), nil
}

// postLive posts a live leaderboard, and then deletes the last one.
func (v *run) postLive(ctx context.Context, message *render.Message) error {
	results, digest := v.Server.Results, render.Digest(message)
	name := "live " + results.Chosen.String() + " after " + v.Season.Live.Message.String()
	soon := match.Earliest(v.again, v.Now.Add(season.LiveInterval))
	if _, interrupted := v.Season.PostBegan(v.nonce(results.Channel, name)); interrupted {
		digest, v.again = 0, soon // the earlier try may have posted older scores
	}
	return v.post(ctx, post{
		name: name, channel: results.Channel, message: message, beforeRecord: v.deleteLive,
		record: func(s *season.Season, id match.MessageID) {
			if id == 0 { // it has been deleted already, so it is posted again once Discord forgets the nonce
				v.again = soon
				return
			}
			s.Live = season.LiveLeaderboard{Card: match.Card{Channel: results.Channel, Message: id}, For: results.Chosen, Digest: digest, Edited: v.announcer.Now()}
		},
	})
}

func (v *run) removeLive(ctx context.Context) error {
	if v.Season.Live.Message == 0 {
		return nil
	}
	if err := v.deleteLive(ctx); err != nil {
		return err
	}
	return v.save(ctx, func(s *season.Season) { s.Live = season.LiveLeaderboard{} })
}

func (v *run) deleteLive(ctx context.Context) error {
	live := v.Season.Live
	if live.Message == 0 {
		return nil
	}
	return ignoreRefusal(v.announcer.Client.DeleteMessage(ctx, live.Channel.String(), live.Message.String()))
}
