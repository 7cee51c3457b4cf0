package play

import (
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Stats sums up a player. It leaves out what comes of a damaged game, duel, leaderboard or season,
// and the titles while they cannot be awarded.
func (s *Service) Stats(ctx context.Context, playerID match.PlayerID) (report.Stats, error) {
	return read(ctx, s, Input{PlayerID: playerID}, storage.Prefetch{}, func(ses *session) (report.Stats, error) {
		stats := report.Stats{Scope: playerID.Scope, Player: ses.Player, Ranks: map[int]int{}, Today: ses.Server.Calendar.Day(ses.now)}
		stats.Player.Streak = ses.Server.Calendar.SkipShortDays(ses.Player.Streak, stats.Today)
		stats.Player.Puzzles.Streak = ses.Server.Calendar.SkipShortDays(ses.Player.Puzzles.Streak, stats.Today)
		parts := []func(context.Context, *session, *report.Stats) error{recentGames, s.duelRecord}
		if playerID.Scope.IsServer() {
			parts = append(parts, s.ranks, s.titles, s.relayRecord)
		}
		_, err := inParallel(parts, func(part func(context.Context, *session, *report.Stats) error) (struct{}, error) {
			if err := part(ctx, ses, &stats); !errors.Is(err, storage.ErrDamaged) && !errors.Is(err, storage.ErrUpgrading) {
				return struct{}{}, err
			}
			return struct{}{}, nil
		})
		return stats, err
	})
}

func recentGames(ctx context.Context, ses *session, stats *report.Stats) error {
	charted := ses.Player.RecentGames(ses.now)
	games, err := ses.Matches(ctx, slices.DeleteFunc(slices.Clone(ses.Player.Games), func(game match.Summary) bool {
		return game.Mode != match.ModeSolo && !slices.Contains(charted, game)
	}))
	for _, m := range games {
		if m.Status == match.Practice && m.Mode == match.ModeSolo && m.Game.Moves > 0 {
			stats.Practice++
		}
		if slices.ContainsFunc(charted, func(game match.Summary) bool { return game.ID == m.ID }) && !ses.Server.ResetSince(&m) {
			stats.Recent = append(stats.Recent, m)
		}
	}
	return err
}

func (s *Service) duelRecord(ctx context.Context, ses *session, stats *report.Stats) (err error) {
	if _, err = s.duels(ctx, ses.PlayerID); err == nil {
		stats.Duels, err = s.store.DuelRecord(ctx, ses.PlayerID)
	}
	return err
}

func (s *Service) ranks(ctx context.Context, ses *session, stats *report.Stats) error {
	var leaderboards []match.Leaderboard
	for _, best := range ses.Player.Bests {
		if best.Leaderboard.Span == match.Forever {
			leaderboards = append(leaderboards, best.Leaderboard)
		}
	}
	pages, err := s.firstPages(ctx, ses.PlayerID, leaderboards)
	for _, page := range pages {
		stats.Ranks[page.Leaderboard.Size] = page.Own.Rank
	}
	return err
}

func (s *Service) titles(ctx context.Context, ses *session, stats *report.Stats) error {
	whole, err := s.wholeSeason(ctx, ses.PlayerID.Scope)
	if err == nil {
		stats.Titles = len(whole.TitlesOf(ses.PlayerID.User))
	}
	return err
}

func (s *Service) relayRecord(ctx context.Context, ses *session, stats *report.Stats) (err error) {
	stats.Relay, err = s.store.RelayRecord(ctx, ses.PlayerID)
	return err
}
