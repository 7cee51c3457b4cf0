package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/storage"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// One round trip of a restore ends at whichever of these it reaches first.
const (
	entriesPerTrip = 1000
	bytesPerTrip   = 1 << 20
)

var (
	// ErrHoldsGames means that a restore would mix a backup with games that are already there.
	ErrHoldsGames = errors.New("this Redis already holds games: point REDIS_URL at an empty database, or empty this one")
	// ErrNotKept means that Redis took a restore's writes, and then dropped some of them or may have.
	ErrNotKept = errors.New("this Redis did not keep all that was written")
)

// Restore checks a whole backup, writes it to a store without games, and reads it back to see that all
// of it is there. It tells progress how many players it has written, and their total. After an error,
// calling it again finishes the job. Until then the store refuses play.
func Restore(ctx context.Context, store *storage.Store, file io.ReadSeeker, progress func(players, total int)) error {
	s := open(store)
	summary, err := checkBackup(ctx, file)
	if err != nil {
		return err
	}
	r := restore{store: s, file: file, backupSummary: summary}
	if err := r.begin(ctx); err != nil {
		return err
	}
	if err := r.write(ctx, progress); err != nil {
		return err
	}
	evicted := s.evictedKeys(ctx)
	if err := r.verify(ctx); err != nil {
		return err
	}
	if err := r.unmarkPlayers(ctx); err != nil {
		return err
	}
	if s.evictedKeys(ctx) > evicted { // perhaps keys that had already been verified
		return fmt.Errorf("%w: it is evicting keys", ErrNotKept)
	}
	return s.redis.Classify(s.client.Unlink(ctx, keys.Restore).Err())
}

// restore is one run of [Restore].
//
// Two marks keep a running bot from playing meanwhile. Every read looks for the key [keys.Restore].
// A move that needs no read cannot guard on that key, which is in another Cluster slot, so each
// restored player's hash also has a [keys.RestoringField].
type restore struct {
	store *database
	file  io.ReadSeeker
	backupSummary

	marked []string // the players' hashes written so far
}

// begin marks the store as unfinished, unless an earlier run with this file has.
func (r *restore) begin(ctx context.Context) error {
	s := r.store
	begun, err := s.client.Get(ctx, keys.Restore).Result()
	if errors.Is(err, redis.Nil) {
		if err := s.redis.Scan(ctx, keys.AllPlayers, redisx.AnyType, func([]string) error { return ErrHoldsGames }); err != nil {
			return err
		}
		begun, err = r.digest, s.client.Set(ctx, keys.Restore, r.digest, 0).Err()
	}
	if err == nil && begun != r.digest {
		return storage.ErrUnfinishedRestore
	}
	return s.redis.Classify(err)
}

func (r *restore) write(ctx context.Context, progress func(players, total int)) error {
	players := 0
	return r.inBatches(func(entries []archive.Entry) error {
		pipe := r.store.client.Pipeline()
		for _, entry := range entries {
			if _, isPlayer := keys.ParsePlayer(entry.Key); isPlayer {
				players++
				if redisx.Type(entry.Type) == redisx.Hash {
					entry.Values = append(entry.Values, keys.RestoringField, "1")
					r.marked = append(r.marked, entry.Key)
				}
			}
			queueWrite(ctx, pipe, entry)
		}
		if err := r.send(ctx, pipe); err != nil {
			return err
		}
		progress(players, r.players)
		return nil
	})
}

// verify fails if a key, field or member of the backup is missing. It does not compare values, since a
// key that changed during the backup can have two entries.
func (r *restore) verify(ctx context.Context) error {
	return r.inBatches(func(entries []archive.Entry) error {
		// A running bot takes servers out of the schedule, and puts them back when it cannot read them.
		entries = slices.DeleteFunc(entries, func(entry archive.Entry) bool { return keys.IsSchedule(entry.Key) })
		pipe, replies := r.store.client.Pipeline(), make([]*redis.Cmd, len(entries))
		for i, entry := range entries {
			replies[i] = queueLookup(ctx, pipe, entry)
		}
		if err := r.send(ctx, pipe); err != nil {
			return err
		}
		soon := time.Now().Add(time.Second).UnixMilli() // the entries of one key differ a little in their expiry
		for i, entry := range entries {
			if expired := entry.Expires != 0 && entry.Expires < soon; !expired && missing(replies[i].Val()) {
				return fmt.Errorf("%w: %s is missing", ErrNotKept, entry.Key)
			}
		}
		return nil
	})
}

func (r *restore) unmarkPlayers(ctx context.Context) error {
	for chunk := range slices.Chunk(r.marked, entriesPerTrip) {
		pipe := r.store.client.Pipeline()
		for _, key := range chunk {
			pipe.HDel(ctx, key, keys.RestoringField)
		}
		if _, err := pipe.Exec(ctx); err != nil {
			return r.store.redis.Classify(err)
		}
	}
	return nil
}

// send runs a pipeline, and sets the store's mark again in case Redis has evicted it.
func (r *restore) send(ctx context.Context, pipe redis.Pipeliner) error {
	pipe.Set(ctx, keys.Restore, r.digest, 0)
	_, err := pipe.Exec(ctx)
	return r.store.redis.Classify(err)
}

// inBatches passes all entries to take, one round trip's worth at a time.
func (r *restore) inBatches(take func([]archive.Entry) error) error {
	var batch []archive.Entry
	size := 0
	for entry, err := range r.entries(r.file) {
		if err != nil {
			return err
		}
		if len(batch) >= entriesPerTrip || size >= bytesPerTrip {
			if err := take(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
		batch, size = append(batch, entry), size+entry.Size()+len(entry.Values)
	}
	return take(batch)
}

// evictedKeys is how many keys Redis has evicted since it started. A master that does not tell counts as 0.
func (s *database) evictedKeys(ctx context.Context) (evicted int) {
	masters, _ := s.redis.Masters(ctx)
	for _, master := range masters {
		count, _ := strconv.Atoi(master.InfoMap(ctx, "stats").Item("Stats", "evicted_keys"))
		evicted += count
	}
	return evicted
}

// entryTypes gives, for each type of key, the commands that add an entry's items and look them up.
// Where lookup is "", it is enough that the key exists.
var entryTypes = map[string]struct {
	add, lookup   string
	valuesPerItem int
}{
	"string": {"set", "", 1},
	"list":   {"rpush", "", 1},
	"set":    {"sadd", "smismember", 1},
	"hash":   {"hset", "hmget", 2},
	"zset":   {"zadd", "zmscore", 2},
}

// queueWrite queues commands that are safe to run twice.
func queueWrite(ctx context.Context, pipe redis.Pipeliner, entry archive.Entry) {
	left := time.Until(time.UnixMilli(entry.Expires)).Milliseconds()
	if entry.Expires != 0 && left <= 0 {
		return
	}
	switch entry.Type {
	case "zset":
		slices.Reverse(entry.Values) // ZADD takes each score before its member
	case "list":
		pipe.Unlink(ctx, entry.Key)
	}
	command := []any{entryTypes[entry.Type].add, entry.Key}
	for _, value := range entry.Values {
		command = append(command, value)
	}
	pipe.Do(ctx, command...)
	if entry.Expires != 0 {
		pipe.PExpire(ctx, entry.Key, time.Duration(left)*time.Millisecond)
	}
}

func queueLookup(ctx context.Context, pipe redis.Pipeliner, entry archive.Entry) *redis.Cmd {
	kind := entryTypes[entry.Type]
	if kind.lookup == "" {
		return pipe.Do(ctx, "exists", entry.Key)
	}
	command := []any{kind.lookup, entry.Key}
	for item := range slices.Chunk(entry.Values, kind.valuesPerItem) {
		command = append(command, item[0])
	}
	return pipe.Do(ctx, command...)
}

// missing reports whether a lookup's reply has the nil or the integer 0 of something that is absent.
func missing(reply any) bool {
	if items, isList := reply.([]any); isList {
		return slices.ContainsFunc(items, missing)
	}
	return reply == nil || reply == int64(0)
}
