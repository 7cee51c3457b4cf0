package play

import (
	"context"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Share reads a solo game, a daily game or an event's game for a public post. The player must not
// be blocked, and the place must allow public posts.
func (s *Service) Share(ctx context.Context, input Input, id match.GameID) (report.Share, error) {
	return read(ctx, s, input, storage.Prefetch{Game: id}, func(ses *session) (share report.Share, err error) {
		m, err := ses.game(ctx, id)
		switch {
		case err != nil:
			return share, err
		case m.Mode != match.ModeSolo && !m.Mode.Policy().Standings:
			return share, ErrNotInThisMode
		}
		if err := ses.checkShare(); err != nil {
			return share, err
		}
		share.Outcome = ses.outcome(m, m.Live, report.Shown)
		if m.Mode == match.ModeSolo {
			share.Outcome, err = s.withRank(ctx, withChase(ctx, ses, share.Outcome), nil)
			return share, err
		}
		result, err := s.ContestResult(ctx, input, id)
		share.Rank, share.Players = result.Standings.Own.Rank, result.Standings.Players
		share.Streak, share.Open = result.Streak, !result.Next.IsZero()
		return share, err
	})
}
