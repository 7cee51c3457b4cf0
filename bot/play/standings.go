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

// Stats sums up a player.
func (s *Service) Stats(ctx context.Context, seat match.Seat) (match.Stats, error) {
	return read(ctx, s, Input{Seat: seat}, storage.Prefetch{}, func(ses *session) (match.Stats, error) {
		stats := match.Stats{Scope: seat.Scope, Player: ses.Player, Ranks: map[int]int{}, At: ses.now, Today: ses.Server.Calendar.Day(ses.now)}
		stats.Player.Streak = ses.Server.Calendar.Forgive(ses.Player.Streak, stats.Today)
		stats.Player.Puzzles.Streak = ses.Server.Calendar.Forgive(ses.Player.Puzzles.Streak, stats.Today)
		parts := []func(context.Context, *session, *match.Stats) error{recentGames, s.duelRecord}
		if seat.Scope.IsServer() {
			parts = append(parts, s.ranks, s.titles, s.relayRecord)
		}
		_, err := inParallel(parts, func(part func(context.Context, *session, *match.Stats) error) (struct{}, error) {
			return struct{}{}, part(ctx, ses, &stats)
		})
		return stats, err
	})
}

func recentGames(ctx context.Context, ses *session, stats *match.Stats) error {
	recent, err := ses.Matches(ctx, ses.Player.RecentGames(ses.now))
	stats.Recent = slices.DeleteFunc(recent, func(m match.Match) bool { return ses.Server.ResetSince(&m) })
	return err
}

func (s *Service) duelRecord(ctx context.Context, ses *session, stats *match.Stats) (err error) {
	if _, err = s.duels(ctx, ses.Seat); err == nil {
		stats.Duels, err = s.store.DuelRecord(ctx, ses.Seat)
	}
	return err
}

func (s *Service) ranks(ctx context.Context, ses *session, stats *match.Stats) error {
	var tables []match.Table
	for _, best := range ses.Player.Bests {
		if best.Table.Span == match.Forever {
			tables = append(tables, best.Table)
		}
	}
	pages, err := s.firstPages(ctx, ses.Seat, tables)
	for _, page := range pages {
		stats.Ranks[page.Table.Size] = page.Own.Rank
	}
	return err
}

func (s *Service) titles(ctx context.Context, ses *session, stats *match.Stats) error {
	agenda, err := s.Agenda(ctx, ses.Seat.Scope)
	if err == nil {
		stats.Titles = len(agenda.Season.TitlesOf(ses.Seat.User))
	}
	return err
}
