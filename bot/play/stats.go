package play

import (
	"context"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
)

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

func (s *Service) relayRecord(ctx context.Context, ses *session, stats *match.Stats) (err error) {
	stats.Relay, err = s.store.RelayRecord(ctx, ses.Seat)
	return err
}
