// Package storage keeps games, leaderboards and settings in Redis.
//
// It holds no game rule. A caller loads a [Snapshot], changes it, and commits it; the commit is
// refused with [ErrConflict] if anything that it relied on has changed in between.
//
// Its internal packages name the keys (keys), encode the values (record) and talk to Redis (redisx).
// docs/storage.md describes the stored data.
package storage

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// Store is the bot's data in one Redis: standalone, Sentinel or Cluster.
type Store struct {
	redis *redisx.Client
	// client is for lone commands outside a player's input, which need no batching.
	client redis.UniversalClient
}

// New makes a store on a client, which stays the caller's to close.
func New(client redis.UniversalClient) *Store {
	return &Store{redis: redisx.New(client, refusal), client: client}
}

// read runs the queued reads in one round trip. It is refused while a restore is unfinished. Every
// change to a player or a server starts with a read, so this refuses those changes too.
func (s *Store) read(ctx context.Context, queue func(redis.Pipeliner)) error {
	var restoring *redis.IntCmd
	err := s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		queue(pipe)
		if pipe.Len() > 0 {
			restoring = pipe.Exists(ctx, keys.Restore)
		}
	})
	if ignoreDamage(err) == nil && restoring != nil && restoring.Val() > 0 {
		return fmt.Errorf("%w: %w", &RefusedError{Cause: Restoring}, ErrUnfinishedRestore)
	}
	return err
}

// readIgnoringWrongType is read, except that a key of the wrong type reads as empty.
// [redisx.CommandError] tells which commands met one.
func (s *Store) readIgnoringWrongType(ctx context.Context, queue func(redis.Pipeliner)) error {
	return ignoreDamage(s.read(ctx, queue))
}

// field is [Store.fields] for one field.
func (s *Store) field(ctx context.Context, key, name string) (string, error) {
	values, err := s.fields(ctx, key, name)
	return values[0], err
}

// fields reads some fields of a hash, with "" for each that is absent.
func (s *Store) fields(ctx context.Context, key string, names ...string) ([]string, error) {
	var read *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { read = pipe.HMGet(ctx, key, names...) }); err != nil {
		return make([]string, len(names)), err
	}
	return redisx.Strings(read.Val()), nil
}

// readRecord reads and decodes one field of a hash. The value is zero if the field is absent.
func readRecord[T any](ctx context.Context, s *Store, key, field string, format record.Format[T]) (value T, err error) {
	stored, err := s.field(ctx, key, field)
	if err == nil {
		err = damaged(key, field, format.Decode(stored, &value))
	}
	return value, err
}

// encode encodes a value that t will write. If that fails, so does t.
func encode[T any](t *redisx.Transaction, format record.Format[T], value *T) string {
	text, err := format.Encode(value)
	t.Fail(err)
	return text
}

// CheckWrite makes a write as a move would, with every command that a transaction uses, and leaves
// nothing behind. It fails with a [RefusedError] if Redis answers but nobody could play on it.
// On a Cluster it reaches one node.
func (s *Store) CheckWrite(ctx context.Context) error {
	var t redisx.Transaction
	t.Expect(keys.Check, keys.RecordField, "")
	t.ExpectLength(keys.CheckEmpty, 0)
	t.SetFields(keys.Check, keys.SeedField, "1") // first, as Redis minds maxmemory only until a script has written
	t.Expire(keys.Check, time.Minute)
	t.Write("HINCRBY", keys.Check, redisx.AnyType, keys.SeedField, "1")
	t.DeleteField(keys.Check, keys.SeedField)
	t.Write("ZREM", keys.Check, redisx.AnyType, "1")
	t.Delete(keys.Check) // the deletions are tried before they are needed
	t.Write("ZADD", keys.Check, redisx.AnyType, "GT", "1", "1")
	t.Write("RENAME", keys.Check, redisx.AnyType, keys.Check)
	t.Delete(keys.Check)
	t.Write("SETRANGE", keys.Check, redisx.AnyType, "0", "1")
	t.Delete(keys.Check)
	return s.redis.Run(ctx, &t)
}

// CheckRestored fails with [ErrUnfinishedRestore] while the store holds only a part of a backup.
func (s *Store) CheckRestored(ctx context.Context) error {
	found, err := s.client.Exists(ctx, keys.Restore).Result()
	if found > 0 {
		return ErrUnfinishedRestore
	}
	return s.redis.Classify(err)
}

// Clients returns the store's connections. Package backup uses them to copy keys without decoding them.
func (s *Store) Clients() (*redisx.Client, redis.UniversalClient) { return s.redis, s.client }
