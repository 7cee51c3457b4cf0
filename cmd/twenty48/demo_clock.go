package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/storage/redisconn"
)

// demoClockKey holds how many seconds the page has moved the demo's clock. Its prefix puts it in a
// backup, beside the games that this clock dated.
const demoClockKey = "t48:demo:clock"

// keepDemoClock moves the simulator's clock as far ahead as the last demo on this Redis left it, and
// saves every later move until stop is called.
func keepDemoClock(ctx context.Context, sim *simulator.Simulator, config redisconn.Config, log *slog.Logger) (stop func(), err error) {
	conn, err := redisconn.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	seconds, err := conn.Get(ctx, demoClockKey).Int64()
	if err != nil && !errors.Is(err, redis.Nil) {
		conn.Close()
		return nil, fmt.Errorf("cannot read the demo's clock from the key %s: %w", demoClockKey, err)
	}
	saved := time.Duration(seconds) * time.Second
	sim.Advance(saved)

	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	moved := func() bool { return sim.Ahead() != saved }
	var saving sync.WaitGroup
	saving.Go(func() {
		for sim.Wait(running, moved) == nil || moved() { // the last move may have come with the stop
			saved = sim.Ahead()
			if err := conn.Set(context.WithoutCancel(ctx), demoClockKey, int64(saved.Seconds()), 0).Err(); err != nil {
				log.Error("cannot save the demo's clock, so a restart will set it back", "error", err)
			}
		}
	})
	return func() {
		cancel()
		saving.Wait()
		conn.Close()
	}, nil
}
