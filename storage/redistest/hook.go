package redistest

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Hook is a [redis.Hook] that wraps each round trip of a client, be it one command or a pipeline.
// It calls send to make the round trip.
type Hook func(ctx context.Context, commands []redis.Cmder, send func(context.Context) error) error

// DialHook leaves dialling as it is.
func (Hook) DialHook(next redis.DialHook) redis.DialHook { return next }

// ProcessHook wraps a single command.
func (h Hook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		return h(ctx, []redis.Cmder{command}, func(ctx context.Context) error { return next(ctx, command) })
	}
}

// ProcessPipelineHook wraps a pipeline or a transaction.
func (h Hook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		return h(ctx, commands, func(ctx context.Context) error { return next(ctx, commands) })
	}
}
