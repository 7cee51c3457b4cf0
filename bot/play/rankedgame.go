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

// RankedGame loads the game behind a player's score on a period's leaderboard, as far as it counted.
// With [match.AllSizes] it tries the size that they last played first or, if an admin asks, takes
// their leading score.
func (s *Service) RankedGame(ctx context.Context, input Input, period match.Period, size int) (report.Recording, error) {
	recording, err := s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		bests := ses.bests(period, size)
		if input.ForAdmin {
			return s.leading(ctx, ses.PlayerID, bests)
		}
		found := ses.Player.Best(ses.Server.Leaderboard(period, ses.oneSize(size), ses.now)).Game
		if found == 0 && len(bests) > 0 {
			found = bests[0].Game
		}
		return found, nil
	})
	if period == match.AllTime {
		recording.Choice.By = report.ByRecord
	}
	return recording, err
}

// EventGame is [Service.RankedGame] for the latest event.
func (s *Service) EventGame(ctx context.Context, input Input) (report.Recording, error) {
	return s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		if contest, exists := ses.Server.Contest(match.ModeEvent, ses.now); exists {
			return contest.Game, nil
		}
		return 0, nil
	})
}

// DailyGame is [Service.RankedGame] for one of the dailies of this week or the last. Day 0 is the player's latest.
func (s *Service) DailyGame(ctx context.Context, input Input, day match.Day) (report.Recording, error) {
	return s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		for _, daily := range ses.dailies() {
			if day == 0 || day == daily.Leaderboard.From {
				return daily.Game, nil
			}
		}
		return 0, nil
	})
}

// LeadingGame is [Service.RankedGame] for the score that an admin most likely asks about: the player's
// leading one among the all-time leaderboards and the latest event, or else among the dailies.
func (s *Service) LeadingGame(ctx context.Context, input Input, size int) (report.Recording, error) {
	return s.counted(ctx, input, func(ses *session) (match.GameID, error) {
		bests := ses.bests(match.AllTime, size)
		if event := &ses.Server.Event; ses.Player.HasGame(event.ID) && (size == match.AllSizes || size == event.Size) {
			bests = append(bests, match.Best{Leaderboard: match.EventLeaderboard(), Game: event.ID})
		}
		if game, err := s.leading(ctx, ses.PlayerID, bests); game != 0 || err != nil {
			return game, err
		}
		return s.leading(ctx, ses.PlayerID, slices.DeleteFunc(slices.Clone(ses.Player.Bests), func(best match.Best) bool {
			return size != match.AllSizes && size != best.Leaderboard.Size
		}))
	})
}

// bests lists the player's records on a period's leaderboards, at one size or at [match.AllSizes].
func (ses *session) bests(period match.Period, size int) []match.Best {
	return slices.DeleteFunc(slices.Clone(ses.Player.Bests), func(best match.Best) bool {
		return best.Leaderboard != ses.Server.Leaderboard(period, cmp.Or(size, best.Leaderboard.Size), ses.now)
	})
}

// leading picks the game whose score is ahead of the most players, and among those the highest.
// It returns 0 if none of the scores is listed.
func (s *Service) leading(ctx context.Context, playerID match.PlayerID, bests []match.Best) (game match.GameID, err error) {
	pages, err := inParallel(bests, func(best match.Best) (match.Page, error) {
		return s.store.Page(ctx, playerID, best.Leaderboard, 0, s.now())
	})
	var lead, score int
	for i, page := range pages {
		if ahead := page.Players - page.Own.Rank; page.Own.Rank > 0 && cmp.Or(ahead-lead, page.Own.Score-score) > 0 {
			game, lead, score = bests[i].Game, ahead, page.Own.Score
		}
	}
	return game, err
}

// counted loads the game that find names, as far as it counted. A daily comes with the player's other
// dailies, and so does any game that an admin watches.
func (s *Service) counted(ctx context.Context, input Input, find func(*session) (match.GameID, error)) (report.Recording, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Recording, error) {
		id, err := find(ses)
		if err != nil {
			return report.Recording{}, err
		}
		recording, err := s.recording(ctx, ses, id)
		if errors.Is(err, ErrNotFound) || err == nil && recording.Match.CountedActions == 0 {
			return recording, ErrNoRecord
		}
		if err != nil {
			return recording, err
		}
		recording.Log = recording.Log[:recording.Match.CountedActions]
		if input.ForAdmin || recording.Match.Mode == match.ModeDaily {
			recording.Dailies = ses.dailies()
		}
		return recording, nil
	})
}

// dailies lists the player's scores in the leagues of this week and the last, newest first.
func (ses *session) dailies() (dailies []match.Best) {
	today := ses.Server.Calendar.Day(ses.now)
	for day := today; day >= today.Monday()-7; day-- {
		if best := ses.Player.Best(day.Leaderboard()); best.Game != 0 {
			dailies = append(dailies, best)
		}
	}
	return dailies
}
