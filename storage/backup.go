package storage

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// ErrEmpty means that there is nothing to back up.
var ErrEmpty = errors.New("this Redis holds nothing of the bot's")

// backup is one run of [Store.Backup].
//
// Redis has no snapshot that a client may ask for everywhere, and a server can be too large to
// read at once. So each seat is read at one moment together with all that must agree with it
// (backup_seat.go), and any other key is copied as it is, whatever it means.
type backup struct {
	store    *Store
	out      *archive.Writer
	progress func(players int)

	tables  map[match.Scope][]string // the names of each scope's sorted sets
	done    map[match.Seat]bool
	players int
	entries int
}

// Backup writes all of the bot's keys to w while play goes on, and tells progress of the players
// written so far. It fails with [ErrConflict] if a leaderboard was emptied meanwhile, as the players
// written before and after would disagree. After any error, what was written is no backup.
func (s *Store) Backup(ctx context.Context, w io.Writer, progress func(players int)) error {
	if err := s.CheckRestored(ctx); err != nil {
		return err
	}
	b := backup{store: s, out: archive.NewWriter(w), progress: progress, tables: map[match.Scope][]string{}, done: map[match.Seat]bool{}}
	before, err := s.readResets(ctx)
	if err != nil {
		return err
	}
	for _, pass := range []struct {
		pattern string
		kind    redisx.Type
		take    func(context.Context, []string) error
	}{
		// The schedule is copied first as well as last. A server that leaves it in between may have
		// been copied with its results still to post.
		{keys.AllOfApps, redisx.SortedSet, b.writeSchedule},
		{keys.All, redisx.SortedSet, b.noteTables},
		{keys.AllPlayers, redisx.AnyType, b.writePlayers},
		// These come last, so that the seed and the mark of every contest's game above are among them.
		{keys.All, redisx.AnyType, b.writeOtherKeys},
	} {
		if err := s.redis.Scan(ctx, pass.pattern, pass.kind, func(names []string) error { return pass.take(ctx, names) }); err != nil {
			return err
		}
	}
	switch after, err := s.readResets(ctx); {
	case err != nil:
		return err
	case !maps.Equal(before, after):
		return ErrConflict
	case b.entries == 0:
		return ErrEmpty
	}
	return b.out.Close()
}

// IsBackup reports whether r starts as a backup does.
func IsBackup(r io.Reader) bool { return archive.Begins(r) }

func (b *backup) writeSchedule(ctx context.Context, names []string) error {
	return b.writeOtherKeys(ctx, slices.DeleteFunc(names, func(key string) bool { return !keys.IsSchedule(key) }))
}

func (b *backup) noteTables(_ context.Context, names []string) error {
	for _, key := range names {
		b.noteTable(key)
	}
	return nil
}

func (b *backup) noteTable(key string) {
	if scope, ok := keys.ScopeOf(key); ok && !slices.Contains(b.tables[scope], key) {
		b.tables[scope] = append(b.tables[scope], key)
	}
}

func (b *backup) writePlayers(ctx context.Context, names []string) error {
	var seats []match.Seat
	for _, key := range names {
		if seat, ok := keys.ParsePlayer(key); ok {
			seats = append(seats, seat)
		}
	}
	return b.writeSeats(ctx, seats)
}

// writeOtherKeys copies what belongs to no seat. In a table or among the names it may meet a
// seat that is new, or has no player's hash, and writes that whole.
func (b *backup) writeOtherKeys(ctx context.Context, names []string) error {
	return b.store.copyKeys(ctx, slices.DeleteFunc(names, keys.BelongsToSeat), func(entries []archive.Entry) error {
		var seats []match.Seat
		for i, entry := range entries {
			scope, _ := keys.ScopeOf(entry.Key)
			if redisx.Type(entry.Type) == redisx.SortedSet {
				b.noteTable(entry.Key)
			} else if entry.Key != keys.Names(scope) || redisx.Type(entry.Type) != redisx.Hash {
				continue
			}
			entries[i].Values = nil
			for member, value := range pairs(entry.Values) {
				if seat, ok := keys.ParseSeat(scope, member); !ok {
					entries[i].Values = append(entries[i].Values, member, value)
				} else if !b.done[seat] {
					seats = append(seats, seat)
				}
			}
		}
		if err := b.write(entries...); err != nil {
			return err
		}
		return b.writeSeats(ctx, seats)
	})
}

func (b *backup) write(entries ...archive.Entry) error {
	entries = slices.DeleteFunc(entries, func(entry archive.Entry) bool { return len(entry.Values) == 0 })
	b.entries += len(entries)
	return b.out.Write(entries...)
}

// resets changes whenever one of a server's tables is emptied.
type resets struct {
	sizes     [engine.MaxSize + 1]time.Time
	contests  time.Time
	event     match.GameID // each takes over the table of the last
	cancelled bool
}

// readResets leaves out the servers that have had none.
func (s *Store) readResets(ctx context.Context) (map[string]resets, error) {
	all := map[string]resets{}
	err := s.redis.Scan(ctx, keys.AllServers, redisx.Hash, func(names []string) error {
		records := make([]*redis.StringCmd, len(names))
		err := s.read(ctx, func(pipe redis.Pipeliner) {
			for i, key := range names {
				records[i] = pipe.HGet(ctx, key, keys.RecordField)
			}
		})
		if err != nil {
			return err
		}
		for i, key := range names {
			var server match.Server
			_ = record.Server.Decode(records[i].Val(), &server) // nobody can reset a damaged server
			if r := (resets{server.SizeReset, server.DailyReset, server.Event.ID, server.Event.End == match.Cancelled}); r != (resets{}) {
				all[key] = r
			}
		}
		return nil
	})
	return all, err
}
