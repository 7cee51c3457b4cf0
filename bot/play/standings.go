package play

import (
	"context"
	"maps"
	"slices"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/storage"
)

// Leaderboard reads a page of a server's leaderboard. The size may be [LatestSize].
func (s *Service) Leaderboard(ctx context.Context, input Input, period match.Period, size, number int) (match.Page, error) {
	return readRankings(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Page, error) {
		leaderboard := ses.Server.Leaderboard(period, ses.oneSize(size), ses.now)
		page, err := s.store.Page(ctx, input.PlayerID, leaderboard, number, ses.now)
		if ends := leaderboard.Ends(&ses.Server.Calendar); ends.After(ses.now) {
			page.Ends = ends
		}
		return page, err
	})
}

// OpenForWeek is [Service.Open] for a game that counts for this week's leaderboard of a size. If the
// player's unfinished game no longer does, the outcome asks whether to end it for a new one.
func (s *Service) OpenForWeek(ctx context.Context, input Input, size int) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		m, err := ses.soloGame(ctx, size)
		if err != nil {
			return report.Outcome{}, err
		}
		outcome := ses.open(m, ses.newView(ses.private(staysPrivate(m))))
		counts := m.Status == match.Ranked && slices.Contains(m.Leaderboards(), ses.Server.Leaderboard(match.ThisWeek, size, ses.now))
		if !counts && !ses.blocked() {
			outcome.Effect = report.AsksNew
		}
		return outcome, nil
	})
}

// PersonalBests lists a user's record at each size over all their scopes, smallest size first.
// The size may be [match.AllSizes].
func (s *Service) PersonalBests(ctx context.Context, user match.UserID, period match.Period, size int) ([]match.Best, error) {
	return retry(ctx, func() ([]match.Best, error) {
		playerIDs, err := s.store.PlayerIDs(ctx, user)
		if err != nil {
			return nil, err
		}
		sessions, err := inParallel(playerIDs, func(playerID match.PlayerID) (*session, error) {
			return s.load(ctx, Input{PlayerID: playerID}, storage.Prefetch{})
		})
		if err != nil {
			return nil, err
		}
		bySize := map[int]match.Best{}
		for _, ses := range sessions {
			for _, best := range ses.bests(period, size) {
				if best.Score > bySize[best.Leaderboard.Size].Score {
					bySize[best.Leaderboard.Size] = best
				}
			}
		}
		return slices.SortedFunc(maps.Values(bySize), func(a, b match.Best) int { return a.Leaderboard.Size - b.Leaderboard.Size }), nil
	})
}

func (s *Service) firstPages(ctx context.Context, reader match.PlayerID, leaderboards []match.Leaderboard) ([]match.Page, error) {
	return inParallel(leaderboards, func(leaderboard match.Leaderboard) (match.Page, error) {
		return s.store.Page(ctx, reader, leaderboard, 0, s.now())
	})
}

// FirstPages reads the first page of each of these leaderboards.
func (s *Service) FirstPages(ctx context.Context, scope match.Scope, leaderboards ...match.Leaderboard) ([]match.Page, error) {
	return retry(ctx, func() ([]match.Page, error) { return s.firstPages(ctx, match.PlayerID{Scope: scope}, leaderboards) })
}

// Champions reads a page of a server's titles of a size, or of every size.
func (s *Service) Champions(ctx context.Context, input Input, size, number int) (report.ChampionsPage, error) {
	return readRankings(ctx, s, input, storage.Prefetch{}, func(*session) (page report.ChampionsPage, err error) {
		whole, err := s.wholeSeason(ctx, input.Scope)
		if err != nil {
			return page, err
		}
		page.Reader, page.Own = input.Name, len(whole.TitlesOf(input.User))
		titles := slices.DeleteFunc(whole.AllTitles(), func(t season.Title) bool { return size != match.AllSizes && t.Size != size })
		slices.Reverse(titles)
		page.Pages = match.Page{Players: len(titles)}.Pages()
		page.Number = min(number, page.Pages-1)
		titles = titles[page.Number*match.PageSize:]
		page.Champions, err = s.store.Champions(ctx, input.Scope, titles[:min(len(titles), match.PageSize)])
		return page, err
	})
}

// standings reads the first page of a leaderboard and, for a daily one, the player's place in its week's league.
func (s *Service) standings(ctx context.Context, playerID match.PlayerID, leaderboard match.Leaderboard) (page match.Page, league report.Standing, err error) {
	page, err = s.store.Page(ctx, playerID, leaderboard, 0, s.now())
	if err != nil || leaderboard.Span != match.OneDay {
		return page, league, err
	}
	week, _ := s.store.Page(ctx, playerID, leaderboard.From.League(), 0, s.now()) // a failure costs only that line
	return page, report.Standing{Rank: week.Own.Rank, Players: week.Players}, nil
}
