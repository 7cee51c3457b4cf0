package play

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Hint prepares a game for a hint that was asked for on its board: the outcome is [report.Hinted] once the game no longer
// counts. In a ranked game it asks first.
func (s *Service) Hint(ctx context.Context, input Input, board Board, confirmed bool) (report.Outcome, error) {
	return s.press(ctx, input, board, false, func(ses *session, m *match.Match) (report.Outcome, error) {
		return ses.hint(m, confirmed)
	})
}

// HintOnNewBoard is [Service.Hint] for the player's current game, which it shows in a new message.
// If id is not 0, it is for that game instead, and the player has confirmed already.
func (s *Service) HintOnNewBoard(ctx context.Context, input Input, id match.GameID) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{Game: id}, func(ses *session) (report.Outcome, error) {
		m, err := ses.current(ctx)
		if id != 0 {
			m, err = ses.game(ctx, id)
		}
		if err != nil {
			return report.Outcome{}, err
		}
		if !m.Mode.Policy().Aids {
			return report.Outcome{}, ses.offerGames(ctx, m)
		}
		ses.open(m, ses.newView(ses.private(staysPrivate(m))))
		return ses.hint(m, id != 0)
	})
}

func (ses *session) hint(m *match.Match, confirmed bool) (report.Outcome, error) {
	switch {
	case !m.Mode.Policy().Aids:
		return report.Outcome{}, ErrNotInThisMode
	case m.Finished():
		return report.Outcome{}, engine.ErrOver
	case m.Status == match.Ranked && !confirmed:
		return ses.outcome(m, m.Live, report.AsksHint), nil
	}
	m.Freeze(match.Practice)
	ses.Put(m, nil)
	return ses.outcome(m, m.Live, report.Hinted), nil
}
