package storage

import (
	"context"

	"twenty48/engine/match"
)

// Settings reads a user's settings.
func (s *Store) Settings(ctx context.Context, user match.UserID) (settings match.Settings, err error) {
	stored, err := s.field(ctx, settingsKey(user), recordField)
	if err != nil {
		return settings, err
	}
	if err := settingsFormat.decode(stored, &settings); err != nil {
		return settings, damaged(settingsKey(user), recordField, err)
	}
	return settings, nil
}

// UpdateSettings changes a user's settings and returns them. It may fail with [ErrConflict].
func (s *Store) UpdateSettings(ctx context.Context, user match.UserID, change func(*match.Settings)) (match.Settings, error) {
	return updateRecord(ctx, s, settingsKey(user), settingsFormat, func(settings *match.Settings, _ *transaction) { change(settings) })
}

// UpdateServer changes what a server's admins have set, and empties the tables that change
// returns. It may fail with [ErrConflict].
func (s *Store) UpdateServer(ctx context.Context, scope match.Scope, change func(*match.Server) []match.Table) (match.Server, error) {
	return updateRecord(ctx, s, serverKey(scope), serverFormat, func(server *match.Server, t *transaction) {
		event := server.Event.ID
		for _, table := range change(server) {
			t.delete(tableKey(scope, table))
		}
		if server.Event.ID != event {
			t.delete(eventKey(scope))
		}
	})
}

// updateRecord rewrites a record whose zero value is its default. A default is not stored.
func updateRecord[T any](ctx context.Context, s *Store, key string, f format[T], change func(*T, *transaction)) (T, error) {
	var record T
	stored, err := s.field(ctx, key, recordField)
	if err != nil {
		return record, err
	}
	if err := f.decode(stored, &record); err != nil {
		return record, damaged(key, recordField, err)
	}
	var t transaction
	t.expect(key, recordField, stored)
	change(&record, &t)
	if changed := f.encodeFor(&t, &record); changed == f.encodeFor(&t, new(T)) {
		t.delete(key)
	} else {
		t.setFields(key, recordField, changed)
	}
	return record, s.run(ctx, &t)
}
