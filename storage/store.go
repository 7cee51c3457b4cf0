// Package storage keeps games, leaderboards and settings in Redis.
//
// It holds no game rule. A caller loads a [Snapshot], changes it, and commits it; the commit is
// refused with [ErrConflict] if anything that it relied on has changed in between.
package storage

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"
)

var (
	// ErrUnavailable means that Redis gave no usable answer. A write may have happened all the same.
	ErrUnavailable = errors.New("redis is unavailable")
	// ErrConflict means that another write came first and nothing was written. Load and try again.
	ErrConflict = errors.New("changed since it was loaded")
	// ErrNotFound means that the game or duel is not stored.
	ErrNotFound = errors.New("not stored")
	// ErrDamaged means that a record cannot be read. It is left as it is.
	ErrDamaged = errors.New("unreadable record")
)

// Store is the bot's data in one Redis: standalone, Sentinel or Cluster.
type Store struct {
	client  redis.UniversalClient
	batcher *batcher
}

// New makes a store on a client, which stays the caller's to close.
func New(client redis.UniversalClient) *Store {
	return &Store{client: client, batcher: newBatcher(client)}
}

// pipeline sends the queued commands in one round trip. A missing key is no error.
func (s *Store) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	pipe := s.client.Pipeline()
	queue(pipe)
	commands := pipe.Cmds()
	if err := s.batcher.send(ctx, pipe); err != nil {
		return classify(err)
	}
	for _, command := range commands {
		if err := command.Err(); err != nil && !errors.Is(err, redis.Nil) {
			return classify(err)
		}
	}
	return nil
}

// field reads one field of a hash, or "" if it is absent.
func (s *Store) field(ctx context.Context, key, field string) (string, error) {
	value, err := s.client.HGet(ctx, key, field).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return value, classify(err)
}

// classify turns an error of the client into one of this package's.
func classify(err error) error {
	switch {
	case err == nil:
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	default:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
}

// damaged names the place of an unreadable record, so that a host can find it.
func damaged(key, field string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: key %s, field %s: %w", ErrDamaged, key, field, cause)
}

// texts gives the values of an HMGET or a script, with "" for those that are missing.
func texts(values []any) []string {
	result := make([]string, len(values))
	for i, value := range values {
		result[i], _ = value.(string)
	}
	return result
}
