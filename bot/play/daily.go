package play

import (
	"context"
	"errors"

	"twenty48/engine/match"
	"twenty48/storage"
)

// Daily begins or resumes today's daily game. If that is finished, so is the outcome's game.
func (s *Service) Daily(ctx context.Context, input Input) (match.Outcome, error) {
	if !input.Scope.IsServer() {
		return match.Outcome{}, ErrServerOnly
	}
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		m, err := ses.daily(ctx)
		if err != nil {
			return match.Outcome{}, err
		}
		return ses.open(m, ses.newView(true)), nil
	})
}

func (ses *session) daily(ctx context.Context) (*match.Match, error) {
	midnight := match.DayOf(ses.now).End()
	if today, ok := ses.Player.Latest(func(game match.Summary) bool {
		return game.Mode == match.Daily && game.Deadline.Equal(midnight)
	}); ok {
		return ses.game(ctx, today.ID)
	}
	seed, err := ses.TakeDaily(ctx, ses.seed)
	if errors.Is(err, storage.ErrDailyTaken) {
		return nil, &DailyTakenError{Next: midnight}
	}
	if err != nil {
		return nil, err
	}
	return ses.deal(match.GameID(ses.input.ID), match.Daily, seed, match.DailySize, midnight)
}

// DailyResult reads how a daily game went, with the standings of its day.
// If it is to be shared, the place must allow public posts.
func (s *Service) DailyResult(ctx context.Context, input Input, id match.GameID, toShare bool) (match.DailyResult, error) {
	return readRankings(ctx, s, input, storage.Prefetch{Game: id}, func(ses *session) (match.DailyResult, error) {
		m, err := ses.game(ctx, id)
		switch {
		case err != nil:
			return match.DailyResult{}, err
		case m.Mode != match.Daily:
			return match.DailyResult{}, ErrNotInThisMode
		case toShare && !ses.mayPost():
			return match.DailyResult{}, &ChannelError{Allowed: ses.Server.Channels}
		}
		standings, err := s.store.Page(ctx, input.Seat, match.Today.Table(m.Size(), m.Started), 0)
		result := match.DailyResult{Match: *m, Name: ses.Player.Name, Streak: ses.Player.Streak.On(match.DayOf(m.Started)), Standings: standings}
		if !m.PastDeadline(ses.now) {
			result.Next = m.Deadline
		}
		return result, err
	})
}
