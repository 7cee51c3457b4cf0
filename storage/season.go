package storage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

var seasonHash = hashLayout[match.Season]{
	{keys.RecordField, record.Season}, {keys.LeagueField, record.League}, {keys.EventsField, record.Events}, {keys.RoleField, record.RoleWarnings},
}

// Agenda reads a server's settings, its season, its duels' deadlines and how many players its tables
// have. That takes one round trip.
func (s *Store) Agenda(ctx context.Context, scope match.Scope, now time.Time) (*match.Agenda, error) {
	var server, setup *redis.StringCmd
	var season *redis.SliceCmd
	var deadlines *redis.MapStringStringCmd
	var tallies func() map[match.Day]match.PuzzleTally
	counts := map[match.Table]*redis.IntCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		server, setup = pipe.HGet(ctx, keys.Server(scope), keys.RecordField), pipe.HGet(ctx, keys.Setup(scope), keys.RecordField)
		season, deadlines = seasonHash.queueRead(ctx, pipe, keys.Season(scope)), pipe.HGetAll(ctx, keys.Deadlines(scope))
		tallies = queueTallies(ctx, pipe, scope, match.KeptDays(now))
		for _, table := range match.KeptTables(now) {
			counts[table] = pipe.ZCard(ctx, keys.Table(scope, table))
		}
	})
	if err != nil {
		return nil, err
	}
	agenda := &match.Agenda{Scope: scope, Players: map[match.Table]int{}, Duels: map[match.GameID]time.Time{}, Puzzles: tallies(), Now: now}
	for table, count := range counts {
		if count.Val() > 0 {
			agenda.Players[table] = int(count.Val())
		}
	}
	for id, millis := range deadlines.Val() {
		agenda.Duels[match.ParseID[match.GameID](id)] = time.UnixMilli(int64(countOf(millis)))
	}
	agenda.Season, err = seasonHash.decode(keys.Season(scope), season)
	err = cmp.Or(err,
		damaged(keys.Server(scope), keys.RecordField, record.Server.Decode(server.Val(), &agenda.Server)),
		damaged(keys.Setup(scope), keys.RecordField, record.Setup.Decode(setup.Val(), &agenda.Setup)))
	return agenda, err
}

// UpdateSeason changes a server's season and returns it. It fails with [ErrConflict] if that changes
// meanwhile, or if anybody in first place on these pages has lost their score since they were read.
// An event that the change adds to the closed ones gets a copy of the latest event's standings.
func (s *Store) UpdateSeason(ctx context.Context, scope match.Scope, change func(*match.Season), standings ...match.Page) (match.Season, error) {
	winning, err := s.winningScores(ctx, scope, standings)
	if err != nil {
		return match.Season{}, err
	}
	return seasonHash.update(ctx, s, keys.Season(scope), func(season *match.Season, t *redisx.Transaction) {
		for _, score := range winning {
			t.ExpectScore(keys.Table(scope, score.table), score.User.String(), record.EncodeScore(score.Result))
		}
		before := match.Season{Events: slices.Clone(season.Events)}
		change(season)
		for _, event := range season.Events {
			if before.Event(event.ID) == nil {
				t.CopySortedSet(keys.Table(scope, match.EventTable()), keys.Table(scope, event.Table()))
			}
		}
	})
}

// winningScores lists the stored scores behind the first places on some pages.
func (s *Store) winningScores(ctx context.Context, scope match.Scope, pages []match.Page) (winning []tableEntry, err error) {
	for _, page := range pages {
		var dailies []tableEntry
		if page.Table.Span == match.OneLeague {
			if dailies, err = s.entries(ctx, scope, page.Table.From.Dailies()...); err != nil {
				return nil, err
			}
		}
		for _, entry := range page.Entries {
			if entry.Rank != 1 {
				continue
			}
			scores := []tableEntry{{page.Table, entry}}
			if page.Table.Span == match.OneLeague {
				scores = slices.DeleteFunc(slices.Clone(dailies), func(daily tableEntry) bool { return daily.User != entry.User })
			}
			if len(scores) == 0 {
				return nil, ErrConflict
			}
			winning = append(winning, scores...)
		}
	}
	return winning, nil
}

// ClosedEvent reads one of the last events that closed in the snapshot's server, or fails with [ErrNotFound].
func (snap *Snapshot) ClosedEvent(ctx context.Context, id match.GameID) (match.ClosedEvent, error) {
	key := keys.Season(snap.Seat.Scope)
	stored, err := snap.store.field(ctx, key, keys.EventsField)
	var season match.Season
	if err = cmp.Or(err, damaged(key, keys.EventsField, record.Events.Decode(stored, &season))); err != nil {
		return match.ClosedEvent{}, err
	}
	if event := season.Event(id); event != nil {
		return *event, nil
	}
	return match.ClosedEvent{}, ErrNotFound
}

// StrikeTitles removes the seats' titles, in two round trips. Call it after deleting their scores, or
// those could earn a new title. A season that cannot be read is left as it is.
func (s *Store) StrikeTitles(ctx context.Context, seats ...match.Seat) error {
	reads := make([]*redis.SliceCmd, len(seats))
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			reads[i] = seasonHash.queueRead(ctx, pipe, keys.Season(seat.Scope))
		}
	})
	if err != nil {
		return err
	}
	var writes []*redisx.Transaction
	for i, seat := range seats {
		key := keys.Season(seat.Scope)
		if season, err := seasonHash.decode(key, reads[i]); err == nil && season.Names(seat.User) {
			season.Strike(seat.User)
			t := &redisx.Transaction{}
			seasonHash.rewrite(t, key, reads[i], &season)
			writes = append(writes, t)
		}
	}
	return s.redis.Run(ctx, writes...)
}

// Champions pairs each title with its holder's current name.
func (s *Store) Champions(ctx context.Context, scope match.Scope, titles []match.Title) ([]match.Champion, error) {
	users := make([]match.UserID, len(titles))
	for i, title := range titles {
		users[i] = title.User
	}
	names, err := s.names(ctx, scope, users)
	champions := make([]match.Champion, len(titles))
	for i, title := range titles {
		champions[i] = match.Champion{Title: title, Player: names[title.User]}
	}
	return champions, err
}
