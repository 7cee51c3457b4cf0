package storage

import (
	"cmp"
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// Agenda reads a server's settings, its season and how many players its tables have, in one round trip.
func (s *Store) Agenda(ctx context.Context, scope match.Scope, now time.Time) (*match.Agenda, error) {
	var server, season *redis.StringCmd
	counts := map[match.Table]*redis.IntCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		server, season = pipe.HGet(ctx, keys.Server(scope), keys.RecordField), pipe.HGet(ctx, keys.Season(scope), keys.RecordField)
		for _, table := range match.KeptTables(now) {
			counts[table] = pipe.ZCard(ctx, keys.Table(scope, table))
		}
	})
	if err != nil {
		return nil, err
	}
	agenda := &match.Agenda{Scope: scope, Players: map[match.Table]int{}, Now: now}
	for table, count := range counts {
		if count.Val() > 0 {
			agenda.Players[table] = int(count.Val())
		}
	}
	return agenda, cmp.Or(
		damaged(keys.Server(scope), keys.RecordField, record.Server.Decode(server.Val(), &agenda.Server)),
		damaged(keys.Season(scope), keys.RecordField, record.Season.Decode(season.Val(), &agenda.Season)))
}

// UpdateSeason changes a server's season and returns it. It fails with [ErrConflict] if that changes
// meanwhile, or if anybody in first place on these pages has lost their score since they were read.
func (s *Store) UpdateSeason(ctx context.Context, scope match.Scope, change func(*match.Season), standings ...match.Page) (match.Season, error) {
	return updateRecord(ctx, s, keys.Season(scope), record.Season, func(season *match.Season, t *redisx.Transaction) {
		for _, page := range standings {
			for _, entry := range page.Entries {
				if entry.Rank == 1 {
					t.ExpectScore(keys.Table(scope, page.Table), entry.User.String(), record.EncodeScore(entry.Result))
				}
			}
		}
		change(season)
	})
}

// StrikeTitles removes the seats' titles, in two round trips. Call it after deleting their scores, or
// those could earn a new title. A season that cannot be read is left as it is.
func (s *Store) StrikeTitles(ctx context.Context, seats ...match.Seat) error {
	records := make([]*redis.StringCmd, len(seats))
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			records[i] = pipe.HGet(ctx, keys.Season(seat.Scope), keys.RecordField)
		}
	})
	if err != nil {
		return err
	}
	var writes []*redisx.Transaction
	for i, seat := range seats {
		var season match.Season
		if record.Season.Decode(records[i].Val(), &season) != nil || !season.Names(seat.User) {
			continue
		}
		season.Strike(seat.User)
		t := &redisx.Transaction{}
		t.Expect(keys.Season(seat.Scope), keys.RecordField, records[i].Val())
		t.SetFields(keys.Season(seat.Scope), keys.RecordField, encode(t, record.Season, &season))
		writes = append(writes, t)
	}
	return s.redis.Run(ctx, writes...)
}

// Champions pairs each title with its holder's current name.
func (s *Store) Champions(ctx context.Context, scope match.Scope, titles []match.Title) ([]match.Champion, error) {
	names := make([]*redis.StringCmd, len(titles))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, title := range titles {
			names[i] = pipe.HGet(ctx, keys.Names(scope), title.User.String())
		}
	})
	if err != nil {
		return nil, err
	}
	champions := make([]match.Champion, len(titles))
	for i, title := range titles {
		champions[i] = match.Champion{Title: title, Player: names[i].Val()}
	}
	return champions, nil
}
