// Package redisx adds to go-redis what the store needs, and knows nothing of the game:
//
//   - pipelines and scripts that share round trips under load ([Client.Pipeline], [Client.Eval]);
//   - guarded writes that happen together or not at all ([Transaction]);
//   - a scan that covers a whole Cluster ([Client.Scan]);
//   - errors that tell whether a write happened, and whether to retry ([Client.Classify]).
//
// A typical update reads a value, and writes the new one only if the old one is still there:
//
//	var t redisx.Transaction
//	t.Expect(key, "record", old)
//	t.SetFields(key, "record", changed)
//	err := client.Run(ctx, &t) // ErrConflict if another write came first
package redisx

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// Client is one Redis: standalone, Sentinel or Cluster.
type Client struct {
	raw     redis.UniversalClient
	oneNode bool // not a Cluster
	batcher *batcher
	refusal func(reply string) error
}

// New wraps a go-redis client, which stays the caller's to close. refusal returns the error for a
// reply that means that Redis will not run the command, and nil for any other reply.
func New(client redis.UniversalClient, refusal func(reply string) error) *Client {
	_, oneNode := client.(*redis.Client)
	return &Client{raw: client, oneNode: oneNode, batcher: newBatcher(client), refusal: refusal}
}

// send runs the queued commands, if there are any, in one round trip. If send succeeds, each
// command holds its own reply or error.
func (c *Client) send(ctx context.Context, queue func(redis.Pipeliner)) ([]redis.Cmder, error) {
	pipe := c.raw.Pipeline()
	queue(pipe)
	commands := pipe.Cmds()
	if len(commands) == 0 {
		return nil, nil
	}
	return commands, c.batcher.send(ctx, pipe)
}

// Pipeline runs the queued commands in one round trip, and fails if any of them does. If the error is
// [ErrDamaged], the commands that met no key of the wrong type have succeeded. A missing key is not an error.
func (c *Client) Pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	commands, err := c.send(ctx, queue)
	if err != nil {
		return c.Classify(err)
	}
	for _, command := range commands {
		failed := CommandError(command)
		if !errors.Is(failed, ErrDamaged) {
			failed = c.Classify(failed)
		}
		err = PreferError(err, failed)
	}
	return err
}

// Call is one run of a script.
type Call struct {
	Keys      []string
	Arguments []any
	Reply     *redis.Cmd // set by [Client.Eval]

	alongside []func(redis.Pipeliner) // queue commands that share the round trip
}

// Eval makes the calls in one round trip, or two if Redis has not seen the script yet. It fails if any call does.
func (c *Client) Eval(ctx context.Context, script *redis.Script, calls ...*Call) error {
	err := c.Classify(c.evaluate(ctx, script, calls...))
	if err != nil {
		return err
	}
	for _, call := range calls {
		err = PreferError(err, c.Classify(call.Reply.Err()))
	}
	return err
}

// evaluate is Eval that leaves each call's error in its reply. It fails only if ctx ends.
func (c *Client) evaluate(ctx context.Context, script *redis.Script, calls ...*Call) error {
	_, err := c.send(ctx, func(pipe redis.Pipeliner) {
		for _, call := range calls {
			call.Reply = script.EvalSha(ctx, pipe, call.Keys, call.Arguments...)
			for _, queue := range call.alongside {
				queue(pipe)
			}
		}
	})
	if err != nil {
		return err
	}
	_, err = c.send(ctx, func(pipe redis.Pipeliner) {
		for _, call := range calls {
			if redis.HasErrorPrefix(call.Reply.Err(), "NOSCRIPT") {
				call.Reply = script.Eval(ctx, pipe, call.Keys, call.Arguments...)
			}
		}
	})
	return err
}

// Strings converts the reply of HMGET or of a script, with "" for a missing value.
func Strings(values []any) []string {
	result := make([]string, len(values))
	for i, value := range values {
		result[i], _ = value.(string)
	}
	return result
}
