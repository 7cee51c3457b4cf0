// Package storage keeps games, leaderboards and settings in Redis.
//
// It holds no game rule. A caller loads a [Snapshot], changes it, and commits it; the commit is
// refused with [ErrConflict] if anything that it relied on has changed in between.
package storage

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// Store is the bot's data in one Redis: standalone, Sentinel or Cluster.
type Store struct {
	client  redis.UniversalClient
	oneNode bool // not a Cluster
	batcher *batcher
}

// New makes a store on a client, which stays the caller's to close.
func New(client redis.UniversalClient) *Store {
	_, oneNode := client.(*redis.Client)
	return &Store{client: client, oneNode: oneNode, batcher: newBatcher(client)}
}

// send runs the queued commands, if there are any, in one round trip. Each holds its own outcome,
// unless send fails.
func (s *Store) send(ctx context.Context, queue func(redis.Pipeliner)) ([]redis.Cmder, error) {
	pipe := s.client.Pipeline()
	queue(pipe)
	commands := pipe.Cmds()
	if len(commands) == 0 {
		return nil, nil
	}
	return commands, s.batcher.send(ctx, pipe)
}

// pipeline is send for commands that must all succeed. A missing key is no error.
func (s *Store) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	commands, err := s.send(ctx, queue)
	if err != nil {
		return classify(err)
	}
	for _, command := range commands {
		err = graver(err, failure(command))
	}
	return err
}

// survey is pipeline for a caller who goes on past a key of the wrong type. Such a key reads as
// empty, and [failure] tells of it.
func (s *Store) survey(ctx context.Context, queue func(redis.Pipeliner)) error {
	return unlessDamaged(s.pipeline(ctx, queue))
}

func unlessDamaged(err error) error {
	if errors.Is(err, ErrDamaged) {
		return nil
	}
	return err
}

// field reads one field of a hash, or "" if it is absent.
func (s *Store) field(ctx context.Context, key, field string) (string, error) {
	var read *redis.StringCmd
	if err := s.pipeline(ctx, func(pipe redis.Pipeliner) { read = pipe.HGet(ctx, key, field) }); err != nil {
		return "", err
	}
	return read.Val(), nil
}

// scriptCall is one run of a script.
type scriptCall struct {
	keys      []string
	arguments []any
	alongside []func(redis.Pipeliner) // queue commands that share the round trip
	reply     *redis.Cmd
}

// evaluate makes the calls in one round trip, or two if Redis has not seen the script yet. Each
// holds its own reply, unless evaluate fails.
func (s *Store) evaluate(ctx context.Context, script *redis.Script, calls ...*scriptCall) error {
	_, err := s.send(ctx, func(pipe redis.Pipeliner) {
		for _, call := range calls {
			call.reply = script.EvalSha(ctx, pipe, call.keys, call.arguments...)
			for _, queue := range call.alongside {
				queue(pipe)
			}
		}
	})
	if err != nil {
		return err
	}
	_, err = s.send(ctx, func(pipe redis.Pipeliner) {
		for _, call := range calls {
			if redis.HasErrorPrefix(call.reply.Err(), "NOSCRIPT") {
				call.reply = script.Eval(ctx, pipe, call.keys, call.arguments...)
			}
		}
	})
	return err
}

// texts gives the values of an HMGET or a script, with "" for those that are missing.
func texts(values []any) []string {
	result := make([]string, len(values))
	for i, value := range values {
		result[i], _ = value.(string)
	}
	return result
}
