package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
)

// RankedGame loads the game behind a player's score on a period's table, as far as it counted.
// With [match.EverySize] it tries the size that they last played first or, if an admin asks, takes
// their leading score.
func (s *Service) RankedGame(ctx context.Context, input Input, period match.Period, size int) (match.Recording, error) {
	recording, err := s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		bests := ses.bests(period, size)
		if input.Watched {
			return s.leading(ctx, ses.Seat, bests)
		}
		found := ses.Player.Best(ses.Server.Table(period, ses.oneSize(size), ses.now)).Game
		if found == 0 && len(bests) > 0 {
			found = bests[0].Game
		}
		return found, nil
	})
	if period == match.AllTime {
		recording.Choice.By = match.ByRecord
	}
	return recording, err
}

// EventGame is [Service.RankedGame] for the latest event.
func (s *Service) EventGame(ctx context.Context, input Input) (match.Recording, error) {
	return s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		if contest, exists := ses.Server.Contest(match.ServerEvent, ses.now); exists {
			return contest.Game, nil
		}
		return 0, nil
	})
}

// LeadingGame is [Service.RankedGame] for the score that an admin most likely asks about: the player's
// leading one among the all-time leaderboards and the latest event, or else among the dailies.
func (s *Service) LeadingGame(ctx context.Context, input Input, size int) (match.Recording, error) {
	return s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		bests := ses.bests(match.AllTime, size)
		if event := &ses.Server.Event; ses.Player.Keeps(event.ID) && (size == match.EverySize || size == event.Size) {
			bests = append(bests, match.Best{Table: match.EventTable(), Game: event.ID})
		}
		if game, err := s.leading(ctx, ses.Seat, bests); game != 0 || err != nil {
			return game, err
		}
		return s.leading(ctx, ses.Seat, slices.DeleteFunc(slices.Clone(ses.Player.Bests), func(best match.Best) bool {
			return size != match.EverySize && size != best.Table.Size
		}))
	})
}

// bests lists the player's records on a period's tables, at one size or at [match.EverySize].
func (ses *session) bests(period match.Period, size int) []match.Best {
	return slices.DeleteFunc(slices.Clone(ses.Player.Bests), func(best match.Best) bool {
		return best.Table != ses.Server.Table(period, cmp.Or(size, best.Table.Size), ses.now)
	})
}

// leading picks the game whose score is ahead of the most players, and among those the highest.
// It returns 0 if none of the scores is listed.
func (s *Service) leading(ctx context.Context, seat match.Seat, bests []match.Best) (game match.GameID, err error) {
	pages, err := inParallel(bests, func(best match.Best) (match.Page, error) { return s.store.Page(ctx, seat, best.Table, 0) })
	var lead, score int
	for i, page := range pages {
		if ahead := page.Players - page.Own.Rank; page.Own.Rank > 0 && cmp.Or(ahead-lead, page.Own.Score-score) > 0 {
			game, lead, score = bests[i].Game, ahead, page.Own.Score
		}
	}
	return game, err
}

// counted loads the game that find names, as far as it counted. An admin sees it even while its contest is open.
func (s *Service) counted(ctx context.Context, input Input, find func(*session) (match.GameID, error)) (match.Recording, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (recording match.Recording, err error) {
		id, err := find(ses)
		if err != nil {
			return recording, err
		}
		if input.Watched {
			recording, err = ses.watch(ctx, id)
		} else {
			recording, err = s.recording(ctx, ses, id)
		}
		if errors.Is(err, ErrGone) || err == nil && recording.Match.CountedActions == 0 {
			return recording, ErrNoRecord
		}
		if err == nil {
			recording.Log = recording.Log[:recording.Match.CountedActions]
		}
		return recording, err
	})
}

func (ses *session) watch(ctx context.Context, id match.GameID) (match.Recording, error) {
	m, err := ses.game(ctx, id)
	if err != nil {
		return match.Recording{}, err
	}
	log, err := ses.Log(ctx, m)
	return match.Recording{LoggedMatch: match.LoggedMatch{Match: *m, Log: log}, Name: ses.Player.Name, Private: true}, err
}
