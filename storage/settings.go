package storage

import (
	"context"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// Settings reads a user's settings.
func (s *Store) Settings(ctx context.Context, user match.UserID) (match.Settings, error) {
	return readRecord(ctx, s, keys.Settings(user), keys.RecordField, record.Settings)
}

// UpdateSettings changes a user's settings and returns them. It may fail with [ErrConflict].
func (s *Store) UpdateSettings(ctx context.Context, user match.UserID, change func(*match.Settings)) (match.Settings, error) {
	return updateRecord(ctx, s, keys.Settings(user), record.Settings, func(settings *match.Settings, _ *redisx.Transaction) { change(settings) })
}

// UpdateServer changes what a server's admins have set, and empties the leaderboards that change
// returns. It may fail with [ErrConflict].
func (s *Store) UpdateServer(ctx context.Context, scope match.Scope, change func(*match.Server) []match.Leaderboard) (match.Server, error) {
	return updateRecord(ctx, s, keys.Server(scope), record.Server, func(server *match.Server, t *redisx.Transaction) {
		event := server.Event.ID
		for _, leaderboard := range change(server) {
			t.Delete(keys.Leaderboard(scope, leaderboard))
		}
		if server.Event.ID != event {
			t.Delete(keys.EventTries(scope, match.ModeEvent))
		}
	})
}

// Setup reads the admins' choices that are not in [match.Server].
func (s *Store) Setup(ctx context.Context, scope match.Scope) (match.Setup, error) {
	return readRecord(ctx, s, keys.Setup(scope), keys.RecordField, record.Setup)
}

// UpdateSetup changes a server's [match.Setup] and returns it. It may fail with [ErrConflict].
func (s *Store) UpdateSetup(ctx context.Context, scope match.Scope, change func(*match.Setup)) (match.Setup, error) {
	return updateRecord(ctx, s, keys.Setup(scope), record.Setup, func(setup *match.Setup, _ *redisx.Transaction) { change(setup) })
}
