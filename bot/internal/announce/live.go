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
func (r *run) updateLive(ctx context.Context) error {
	results, live := &r.Server.Results, r.Season.Live
	if !results.On() {
		return r.removeLive(ctx)
	}
	if r.Season.PostFailure.Pauses(results.Channel, r.Now) {
		return errPaused
	}
	message, err := r.drawLive(ctx)
	if err != nil {
		return err
	}
	// The last edit is in the future if the clock was ahead at the time.
	digest, sinceEdit := render.Digest(message), r.Now.Sub(live.Edited).Abs()
	switch {
	case live.For != results.Chosen:
		return r.postLive(ctx, message)
	case digest == live.Digest && sinceEdit < recheckLiveAfter && r.Season.PostFailure.Cause == season.NoFailure:
		return nil
	case sinceEdit < season.LiveInterval:
		r.again = match.Earliest(r.again, live.Edited.Add(season.LiveInterval))
		return nil
	}
	switch asText, err := r.announcer.Channels.EditNow(ctx, live.Card, message); {
	case errors.Is(err, discord.ErrMessageDeleted):
		return r.postLive(ctx, message)
	case errors.Is(err, discord.ErrThreadArchived):
		return nil // the next post reopens the thread
	case err != nil:
		return r.pauseIfRefused(ctx, live.Channel, err)
	case asText:
		return r.pauseForPermission(ctx, live.Channel, season.CannotEmbed)
	}
	return r.save(ctx, func(s *season.Season) {
		s.Live.Digest, s.Live.Edited, s.PostFailure = digest, r.announcer.Now(), season.Failure{}
	})
}

func (r *run) drawLive(ctx context.Context) (*render.Message, error) {
	pages, err := r.announcer.Play.FirstPages(ctx, r.Scope, r.LiveLeaderboards()...)
	if err != nil {
		return nil, err
	}
	return r.printer().LivePost(r.ServerState, pages), nil
}

// postLive posts a live leaderboard, and then deletes the last one.
func (r *run) postLive(ctx context.Context, message *render.Message) error {
	results, digest := r.Server.Results, render.Digest(message)
	name := "live " + results.Chosen.String() + " after " + r.Season.Live.Message.String()
	soon := match.Earliest(r.again, r.Now.Add(season.LiveInterval))
	if _, interrupted := r.Season.PostBegan(r.nonce(results.Channel, name)); interrupted {
		digest, r.again = 0, soon // the earlier try may have posted older scores
	}
	return r.post(ctx, post{
		name: name, channel: results.Channel, message: message, beforeRecord: r.deleteLive,
		record: func(s *season.Season, id match.MessageID) {
			if id == 0 { // it has been deleted already, so it is posted again once Discord forgets the nonce
				r.again = soon
				return
			}
			s.Live = season.LiveLeaderboard{Card: match.Card{Channel: results.Channel, Message: id}, For: results.Chosen, Digest: digest, Edited: r.announcer.Now()}
		},
	})
}

func (r *run) removeLive(ctx context.Context) error {
	if r.Season.Live.Message == 0 {
		return nil
	}
	if err := r.deleteLive(ctx); err != nil {
		return err
	}
	return r.save(ctx, func(s *season.Season) { s.Live = season.LiveLeaderboard{} })
}

func (r *run) deleteLive(ctx context.Context) error {
	live := r.Season.Live
	if live.Message == 0 {
		return nil
	}
	return ignoreRefusal(r.announcer.Client.DeleteMessage(ctx, live.Channel.String(), live.Message.String()))
}
