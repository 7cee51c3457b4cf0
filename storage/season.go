package storage

import (
	"cmp"
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// Agenda reads a server's settings, its season and how many players its tables have, in one round trip.
func (s *Store) Agenda(ctx context.Context, scope match.Scope, now time.Time) (*match.Agenda, error) {
	var server, season *redis.StringCmd
	counts := map[match.Table]*redis.IntCmd{}
	err := s.pipeline(ctx, func(pipe redis.Pipeliner) {
		server, season = pipe.HGet(ctx, serverKey(scope), recordField), pipe.HGet(ctx, seasonKey(scope), recordField)
		for _, table := range match.KeptTables(now) {
			counts[table] = pipe.ZCard(ctx, tableKey(scope, table))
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
		damaged(serverKey(scope), recordField, serverFormat.decode(server.Val(), &agenda.Server)),
		damaged(seasonKey(scope), recordField, seasonFormat.decode(season.Val(), &agenda.Season)))
}

// UpdateSeason changes a server's season and returns it. It fails with [ErrConflict] if that changes
// meanwhile, or if anybody in first place on these pages has lost their score since they were read.
func (s *Store) UpdateSeason(ctx context.Context, scope match.Scope, change func(*match.Season), restsOn ...match.Page) (match.Season, error) {
	return updateRecord(ctx, s, seasonKey(scope), seasonFormat, func(season *match.Season, t *transaction) {
		for _, page := range restsOn {
			for _, entry := range page.Entries {
				if entry.Rank == 1 {
					t.expectScore(tableKey(scope, page.Table), entry.User.String(), packResult(entry.Result))
				}
			}
		}
		change(season)
	})
}

// StrikeTitles takes the seats' titles away, in two round trips. It is for after their scores have
// gone, so that no title can come of those any more. A season that cannot be read is left as it is.
func (s *Store) StrikeTitles(ctx context.Context, seats ...match.Seat) error {
	records := make([]*redis.StringCmd, len(seats))
	err := s.survey(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			records[i] = pipe.HGet(ctx, seasonKey(seat.Scope), recordField)
		}
	})
	if err != nil {
		return err
	}
	var writes []*transaction
	for i, seat := range seats {
		var season match.Season
		if seasonFormat.decode(records[i].Val(), &season) != nil || !season.Names(seat.User) {
			continue
		}
		season.Strike(seat.User)
		t := &transaction{}
		t.expect(seasonKey(seat.Scope), recordField, records[i].Val())
		t.setFields(seasonKey(seat.Scope), recordField, seasonFormat.encodeFor(t, &season))
		writes = append(writes, t)
	}
	return s.run(ctx, writes...)
}

// Champions gives titles their holders' present names.
func (s *Store) Champions(ctx context.Context, scope match.Scope, titles []match.Title) ([]match.Champion, error) {
	names := make([]*redis.StringCmd, len(titles))
	err := s.pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, title := range titles {
			names[i] = pipe.HGet(ctx, namesKey(scope), title.User.String())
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
