package play

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
)

// Leaderboard reads a page of a server's table. Size 0 means the size that the reader last played.
func (s *Service) Leaderboard(ctx context.Context, input Input, period match.Period, size, number int) (match.Page, error) {
	return readRankings(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Page, error) {
		return s.store.Page(ctx, input.Seat, period.Table(cmp.Or(size, ses.Player.LatestSize()), ses.now), number)
	})
}

// PersonalBests lists a user's record at each size over all their scopes, smallest size first.
// Size 0 means every size.
func (s *Service) PersonalBests(ctx context.Context, user match.UserID, period match.Period, size int) ([]match.Best, error) {
	return retry(ctx, func() ([]match.Best, error) {
		seats, err := s.store.Seats(ctx, user)
		if err != nil {
			return nil, err
		}
		bySize := map[int]match.Best{}
		for _, seat := range seats {
			ses, err := s.load(ctx, Input{Seat: seat}, storage.Prefetch{})
			if err != nil {
				return nil, err
			}
			for _, best := range ses.Player.Bests {
				wanted := best.Table == period.Table(cmp.Or(size, best.Table.Size), ses.now)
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
	return read(ctx, s, Input{Seat: seat}, storage.Prefetch{}, func(ses *session) (stats match.Stats, err error) {
		stats = match.Stats{Scope: seat.Scope, Player: ses.Player, Ranks: map[int]int{}, At: ses.now}
		for _, best := range ses.Player.Bests {
			if best.Table.Span != match.Forever || !seat.Scope.IsServer() {
				continue
			}
			page, err := s.store.Page(ctx, seat, best.Table, 0)
			if err != nil {
				return stats, err
			}
			stats.Ranks[best.Table.Size] = page.Own.Rank
		}
		recent, err := ses.Matches(ctx, ses.Player.RecentGames(ses.now))
		if err != nil {
			return stats, err
		}
		stats.Recent = slices.DeleteFunc(recent, func(m match.Match) bool { return ses.Server.ResetSince(&m) })
		if _, err := s.duels(ctx, seat); err != nil {
			return stats, err
		}
		stats.Duels, err = s.store.DuelRecord(ctx, seat)
		return stats, err
	})
}
