package play

import (
	"cmp"
	"context"
	"errors"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

// Enter begins or resumes the player's try at the server's current contest of a mode. If that try
// is finished, so is the outcome's game. A button names its event by id; 0 is whichever is current.
func (s *Service) Enter(ctx context.Context, input Input, mode match.Mode, id match.GameID) (match.Outcome, error) {
	if !input.Scope.IsServer() {
		return match.Outcome{}, ErrServerOnly
	}
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		contest, exists := ses.Server.Contest(mode, ses.now)
		switch {
		case !exists || id != 0 && id != contest.Game:
			return match.Outcome{}, ErrNoEvent
		case contest.Closed(ses.now):
			return match.Outcome{}, ErrClosed
		case ses.blocked():
			return match.Outcome{}, match.ErrBlocked
		}
		m, err := ses.try(ctx, &contest)
		if err != nil {
			return match.Outcome{}, err
		}
		return ses.open(m, ses.newView(true)), nil
	})
}

func (ses *session) try(ctx context.Context, contest *match.Contest) (*match.Match, error) {
	if begun, ok := ses.Player.Latest(contest.Holds); ok {
		return ses.game(ctx, begun.ID)
	}
	seed, err := ses.TakeTry(ctx, contest, ses.seed)
	switch {
	case errors.Is(err, storage.ErrDailyTaken) && contest.Game != 0:
		return nil, ErrEventTaken
	case errors.Is(err, storage.ErrDailyTaken):
		return nil, &DailyTakenError{Next: contest.Closes}
	case err != nil:
		return nil, err
	}
	m, err := ses.deal(cmp.Or(contest.Game, match.GameID(ses.input.ID)), contest.Mode, seed, contest.Size, contest.Closes)
	if err == nil {
		m.Cap = contest.Cap
	}
	return m, err
}

// ContestResult reads how a daily game or an event's game went, with its standings. Id 0 is the
// latest event, played or not. If the result is to be shared, the place must allow public posts.
func (s *Service) ContestResult(ctx context.Context, input Input, id match.GameID, toShare bool) (match.DailyResult, error) {
	return readRankings(ctx, s, input, storage.Prefetch{Game: id}, func(ses *session) (result match.DailyResult, err error) {
		event := ses.Server.Event
		m, err := ses.game(ctx, cmp.Or(id, event.ID))
		if id == 0 && errors.Is(err, ErrGone) {
			m, err = &match.Match{Ref: match.Ref{ID: event.ID}, Mode: match.ServerEvent, Deadline: event.Closes}, nil
			m.Game.Board, _ = engine.BoardOfTiles(event.Size, make([]engine.Tile, event.Size*event.Size)) // it tells the size
		}
		if err != nil {
			return result, err
		}
		result = match.DailyResult{Match: *m, Name: ses.Player.Name}
		policy := m.Mode.Policy()
		if policy.Streak {
			result.Streak = ses.Player.Streak.On(m.Day())
		}
		switch {
		case toShare && !ses.mayPost():
			return result, &ChannelError{Allowed: ses.Server.Channels}
		case !policy.Standings:
			return result, ErrNotInThisMode
		case policy.Schedule != match.ByAdmin:
		case m.ID != event.ID || event.End == match.Cancelled:
			return result, ErrNoEvent
		default:
			result.Event = event
		}
		if !m.PastDeadline(ses.now) {
			result.Next = m.Deadline
		}
		result.Standings, err = s.store.Page(ctx, input.Seat, m.Tables()[0], 0)
		return result, err
	})
}

// DailyOf finds the game with which the player scored in a day's daily.
func (s *Service) DailyOf(ctx context.Context, input Input, day match.Day) (match.GameID, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.GameID, error) {
		if game := ses.Player.Best(day.Table()).Game; game != 0 {
			return game, nil
		}
		return 0, ErrNotThatDay
	})
}
