package play

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
)

// Leaderboard reads a page of a server's table. The size may be [LatestSize].
func (s *Service) Leaderboard(ctx context.Context, input Input, period match.Period, size, number int) (match.Page, error) {
	return readRankings(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Page, error) {
		return s.store.Page(ctx, input.Seat, ses.Server.Table(period, ses.oneSize(size), ses.now), number)
	})
}

// OpenForWeek is [Service.Open] for a game that counts for this week's leaderboard of a size. If the
// player's unfinished game no longer does, the outcome asks whether to end it for a new one.
func (s *Service) OpenForWeek(ctx context.Context, input Input, size int) (match.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		m, err := ses.resumeOrDeal(ctx, match.Solo, size)
		if err != nil {
			return match.Outcome{}, err
		}
		outcome := ses.open(m, ses.newView(ses.private(staysPrivate(m))))
		counts := m.Status == match.Ranked && slices.Contains(m.Tables(), ses.Server.Table(match.ThisWeek, size, ses.now))
		if !counts && !ses.blocked() {
			outcome.Effect = match.AsksNew
		}
		return outcome, nil
	})
}

// PersonalBests lists a user's record at each size over all their scopes, smallest size first.
// The size may be [match.EverySize].
func (s *Service) PersonalBests(ctx context.Context, user match.UserID, period match.Period, size int) ([]match.Best, error) {
	return retry(ctx, func() ([]match.Best, error) {
		seats, err := s.store.Seats(ctx, user)
		if err != nil {
			return nil, err
		}
		sessions, err := inParallel(seats, func(seat match.Seat) (*session, error) {
			return s.load(ctx, Input{Seat: seat}, storage.Prefetch{})
		})
		if err != nil {
			return nil, err
		}
		bySize := map[int]match.Best{}
		for _, ses := range sessions {
			for _, best := range ses.Player.Bests {
				wanted := best.Table == ses.Server.Table(period, cmp.Or(size, best.Table.Size), ses.now)
				if wanted && best.Score > bySize[best.Table.Size].Score {
					bySize[best.Table.Size] = best
				}
			}
		}
		return slices.SortedFunc(maps.Values(bySize), func(a, b match.Best) int { return a.Table.Size - b.Table.Size }), nil
	})
}

func (s *Service) firstPages(ctx context.Context, reader match.Seat, tables []match.Table) ([]match.Page, error) {
	return inParallel(tables, func(table match.Table) (match.Page, error) { return s.store.Page(ctx, reader, table, 0) })
}

// Tops reads the first page of each of these tables.
func (s *Service) Tops(ctx context.Context, scope match.Scope, tables ...match.Table) ([]match.Page, error) {
	return retry(ctx, func() ([]match.Page, error) { return s.firstPages(ctx, match.Seat{Scope: scope}, tables) })
}

// Champions reads a page of a server's titles of a size, or of every size.
func (s *Service) Champions(ctx context.Context, input Input, size, number int) (match.ChampionsPage, error) {
	return readRankings(ctx, s, input, storage.Prefetch{}, func(*session) (page match.ChampionsPage, err error) {
		agenda, err := s.Agenda(ctx, input.Scope)
		if err != nil {
			return page, err
		}
		page.Own = len(agenda.Season.TitlesOf(input.User))
		titles := slices.DeleteFunc(agenda.Season.AllTitles(), func(t match.Title) bool { return size != match.EverySize && t.Size != size })
		slices.Reverse(titles)
		page.Pages = match.Page{Players: len(titles)}.Pages()
		page.Number = min(number, page.Pages-1)
		titles = titles[page.Number*match.PageSize:]
		page.Champions, err = s.store.Champions(ctx, input.Scope, titles[:min(len(titles), match.PageSize)])
		return page, err
	})
}

// standings reads the first page of a table and, for a daily one, the player's place in its week's league.
func (s *Service) standings(ctx context.Context, seat match.Seat, table match.Table) (page match.Page, league match.Standing, err error) {
	if table.Span != match.OneDay {
		page, err = s.store.Page(ctx, seat, table, 0)
		return page, league, err
	}
	pages, err := s.firstPages(ctx, seat, []match.Table{table, table.From.League()})
	return pages[0], match.Standing{Rank: pages[1].Own.Rank, Players: pages[1].Players}, err
}
