package storage

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/archive"
)

const keyPrefix = "t48:"

var (
	// ErrEmpty means that there is nothing to back up.
	ErrEmpty = errors.New("this Redis holds nothing of the bot's")
	// ErrUnfinishedRestore means that the store holds only a part of a backup.
	ErrUnfinishedRestore = errors.New("a restore into this Redis was interrupted: run `twenty48 restore` again with the same file, or empty the database")
)

// backup is one run of [Store.Backup].
//
// Redis has no snapshot that a client may ask for everywhere, and a server can be too large to
// read at once. So each seat is read at one moment together with all that must agree with it
// (backup_seat.go), and any other key is copied as it is, whatever it means.
type backup struct {
	store    *Store
	out      *archive.Writer
	progress func(players int)

	tables  map[match.Scope][]string // the keys of each scope's sorted sets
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
		kind    keyType
		take    func(context.Context, []string) error
	}{
		// The schedule is copied first as well as last. A server that leaves it in between may have
		// been copied with its results still to post.
		{keyPrefix + "{servers}:*", zsetType, b.writeSchedule},
		{keyPrefix + "*", zsetType, b.noteTables},
		{playerKeys, anyType, b.writePlayers},
		// These come last, so that the seed and the mark of every contest's game above are among them.
		{keyPrefix + "*", anyType, b.writeOtherKeys},
	} {
		if err := s.scan(ctx, pass.pattern, pass.kind, func(keys []string) error { return pass.take(ctx, keys) }); err != nil {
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

// playerKeys is the pattern of every [playerKey].
const playerKeys = keyPrefix + "{*}:player:*"

// splitKey is the inverse of [scopeKey]. A key of no scope gives the zero scope and no name.
func splitKey(key string) (scope match.Scope, name string) {
	tag, name, _ := strings.Cut(strings.TrimPrefix(key, keyPrefix+"{"), "}:")
	if scope, ok := match.ParseScope(tag); ok && scopeKey(scope, name) == key {
		return scope, name
	}
	return match.Scope{}, ""
}

// seatOf finds the seat of an id, as a key's name or a table's member has it.
func seatOf(scope match.Scope, id string) (match.Seat, bool) {
	user := match.ParseID[match.UserID](id)
	return match.Seat{Scope: scope, User: user}, scope != match.Scope{} && user.String() == id
}

func playerOf(key string) (match.Seat, bool) {
	scope, name := splitKey(key)
	id, isPlayer := strings.CutPrefix(name, "player:")
	seat, ok := seatOf(scope, id)
	return seat, ok && isPlayer
}

func (b *backup) writeSchedule(ctx context.Context, keys []string) error {
	return b.writeOtherKeys(ctx, slices.DeleteFunc(keys, func(key string) bool {
		app := match.ParseID[match.AppID](key[strings.LastIndex(key, ":")+1:])
		return key != dueKey(app) && key != claimedKey(app)
	}))
}

func (b *backup) noteTables(_ context.Context, keys []string) error {
	for _, key := range keys {
		b.noteTable(key)
	}
	return nil
}

func (b *backup) noteTable(key string) {
	if scope, name := splitKey(key); name != "" && !slices.Contains(b.tables[scope], key) {
		b.tables[scope] = append(b.tables[scope], key)
	}
}

func (b *backup) writePlayers(ctx context.Context, keys []string) error {
	var seats []match.Seat
	for _, key := range keys {
		if seat, ok := playerOf(key); ok {
			seats = append(seats, seat)
		}
	}
	return b.writeSeats(ctx, seats)
}

// writeOtherKeys copies what belongs to no seat. In a table or among the names it may meet a
// seat that is new, or has no player's hash, and writes that whole.
func (b *backup) writeOtherKeys(ctx context.Context, keys []string) error {
	return b.store.copyKeys(ctx, slices.DeleteFunc(keys, writtenWithSeat), func(entries []archive.Entry) error {
		var seats []match.Seat
		for i, entry := range entries {
			scope, _ := splitKey(entry.Key)
			if keyType(entry.Type) == zsetType {
				b.noteTable(entry.Key)
			} else if entry.Key != namesKey(scope) || keyType(entry.Type) != hashType {
				continue
			}
			entries[i].Values = nil
			for member, value := range pairs(entry.Values) {
				if seat, ok := seatOf(scope, member); !ok {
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

func writtenWithSeat(key string) bool {
	_, name := splitKey(key)
	switch fields := strings.Split(name, ":"); fields[0] {
	case "player", "duels", "duel":
		return len(fields) == 2
	case "log":
		return len(fields) == 3
	}
	return key == restoreKey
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
	err := s.scan(ctx, keyPrefix+"{*}:server", hashType, func(keys []string) error {
		records := make([]*redis.StringCmd, len(keys))
		err := s.pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, key := range keys {
				records[i] = pipe.HGet(ctx, key, recordField)
			}
		})
		if err != nil {
			return err
		}
		for i, key := range keys {
			var server match.Server
			_ = serverFormat.decode(records[i].Val(), &server) // nobody can reset a damaged server
			if r := (resets{server.SizeReset, server.DailyReset, server.Event.ID, server.Event.End == match.Cancelled}); r != (resets{}) {
				all[key] = r
			}
		}
		return nil
	})
	return all, err
}
