package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// EnterContest begins or resumes the player's try at the server's current contest of a mode. If that try
// is finished, so is the outcome's game. A button names its event by id; 0 is whichever is current.
func (s *Service) EnterContest(ctx context.Context, input Input, mode match.Mode, id match.GameID) (report.Outcome, error) {
	if !input.Scope.IsServer() {
		return report.Outcome{}, ErrServerOnly
	}
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		contest, exists := ses.Server.Contest(mode, ses.now)
		switch {
		case id != 0 && id != contest.Game:
			return report.Outcome{}, ErrClosed // a later event has opened
		case !exists && contest.Game != 0:
			return report.Outcome{}, ErrEventCancelled
		case !exists:
			return report.Outcome{}, ErrNoEvent
		case contest.Closed(ses.now):
			return report.Outcome{}, ErrClosed
		case ses.blocked():
			return report.Outcome{}, match.ErrBlocked
		}
		m, err := ses.try(ctx, &contest)
		if err != nil {
			return report.Outcome{}, err
		}
		return ses.open(m, ses.newView(true)), nil
	})
}

// try finds the player's game in a contest, or uses their try to deal one.
func (ses *session) try(ctx context.Context, contest *match.Contest) (*match.Match, error) {
	if begun, ok := ses.Player.Latest(contest.Includes); ok {
		return ses.game(ctx, begun.ID)
	}
	switch err := ses.MarkTry(ctx, contest); {
	case errors.Is(err, storage.ErrTryTaken) && contest.Game != 0:
		return nil, ErrEventTaken
	case errors.Is(err, storage.ErrTryTaken):
		return nil, &DailyTakenError{Next: contest.Closes}
	case err != nil:
		return nil, err
	}
	m, err := ses.deal(cmp.Or(contest.Game, match.GameID(ses.input.ID)), contest.Mode, ses.seed, contest.Size, contest.Closes)
	if err == nil {
		m.Cap = contest.Cap
	}
	return m, err
}

// ContestResult reads how a daily game or an event's game went, with its standings. Id 0 is the
// latest event. An event need not have been played.
func (s *Service) ContestResult(ctx context.Context, input Input, id match.GameID) (report.ContestResult, error) {
	return readRankings(ctx, s, input, storage.Prefetch{Game: id}, func(ses *session) (result report.ContestResult, err error) {
		m, err := ses.gameOrEvent(ctx, cmp.Or(id, ses.Server.Event.ID))
		if err != nil {
			return result, err
		}
		policy := m.Mode.Policy()
		if !policy.Standings {
			return result, ErrNotInThisMode
		}
		result = report.ContestResult{Match: *m, Name: ses.Player.Name}
		leaderboard := m.Leaderboards()[0]
		if m.Mode == match.ModeEvent {
			if result.Event, leaderboard, err = ses.eventStandings(ctx, m.ID); err != nil {
				return result, err
			}
		}
		if policy.Streak {
			result.Streak = ses.Server.Calendar.StreakOn(ses.Player.Streak, m.Day())
		}
		if !m.PastDeadline(ses.now) {
			result.Next = m.Deadline
		}
		if result.Expired = leaderboard.Expired(ses.now); result.Expired {
			return result, nil
		}
		result.Standings, result.League, err = s.standings(ctx, input.PlayerID, leaderboard)
		return result, err
	})
}

// DailyOf finds the game that the player played in a day's daily, for as long as they keep it.
func (s *Service) DailyOf(ctx context.Context, input Input, day match.Day) (match.GameID, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.GameID, error) {
		dailies, err := ses.games(ctx, func(game match.Summary) bool { return game.Mode == match.ModeDaily && game.Moves > 0 })
		if i := slices.IndexFunc(dailies, func(m match.Match) bool { return m.Day() == day }); i >= 0 {
			return dailies[i].ID, nil
		}
		return 0, cmp.Or(err, ErrNotThatDay)
	})
}
