package storage

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
)

// This file reads leaderboards whole, which costs time in proportion to their players. It serves the league,
// which is not stored but summed from the dailies, and the standings of closed events.

type leaderboardEntry struct {
	leaderboard match.Leaderboard
	match.Entry
}

func (s *Store) pageOfAll(ctx context.Context, reader match.PlayerID, leaderboard match.Leaderboard, number int) (match.Page, error) {
	leaderboards := []match.Leaderboard{leaderboard}
	if leaderboard.Span == match.OneLeague {
		leaderboards = leaderboard.From.Dailies()
	}
	found, err := s.entries(ctx, reader.Scope, leaderboards...)
	entries := make([]match.Entry, len(found))
	for i, entry := range found {
		entries[i] = entry.Entry
	}
	if leaderboard.Span == match.OneLeague {
		entries = match.SumLeague(entries)
	}
	return match.PageOf(leaderboard, entries, reader.User, number), err
}

// CountPlayers counts the players who are on any of some leaderboards.
func (s *Store) CountPlayers(ctx context.Context, scope match.Scope, leaderboards ...match.Leaderboard) (int, error) {
	entries, err := s.entries(ctx, scope, leaderboards...)
	return len(usersOf(entries)), err
}

// entries reads all entries of some leaderboards, unranked.
func (s *Store) entries(ctx context.Context, scope match.Scope, leaderboards ...match.Leaderboard) (entries []leaderboardEntry, err error) {
	reads := make([]*redis.ZSliceCmd, len(leaderboards))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, leaderboard := range leaderboards {
			reads[i] = pipe.ZRangeWithScores(ctx, keys.Leaderboard(scope, leaderboard), 0, -1)
		}
	})
	if err != nil {
		return nil, err
	}
	for i, leaderboard := range leaderboards {
		for _, stored := range reads[i].Val() {
			id, _ := stored.Member.(string)
			entries = append(entries, leaderboardEntry{leaderboard, match.Entry{User: match.ParseID[match.UserID](id), Result: record.DecodeScore(int(stored.Score))}})
		}
	}
	names, err := s.names(ctx, scope, usersOf(entries))
	if err != nil {
		return nil, err
	}
	for i := range entries {
		entries[i].Name = names[entries[i].User]
	}
	return entries, nil
}

func usersOf(entries []leaderboardEntry) []match.UserID {
	users := make([]match.UserID, len(entries))
	for i, entry := range entries {
		users[i] = entry.User
	}
	slices.Sort(users)
	return slices.Compact(users)
}

// names reads the names of users in a scope.
func (s *Store) names(ctx context.Context, scope match.Scope, users []match.UserID) (names map[match.UserID]string, err error) {
	if len(users) == 0 {
		return nil, nil
	}
	ids := make([]string, len(users))
	for i, user := range users {
		ids[i] = user.String()
	}
	var read *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { read = pipe.HMGet(ctx, keys.Names(scope), ids...) }); err != nil {
		return nil, err
	}
	names = make(map[match.UserID]string, len(users))
	for i, stored := range read.Val() {
		if name, ok := stored.(string); ok {
			names[users[i]] = name
		}
	}
	return names, nil
}
