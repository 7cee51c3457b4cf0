package main

import (
	"context"
	"time"
)

const (
	// pooledConnections is how many idle connections to Discord the bot keeps.
	pooledConnections = 64
	// goroutinesPerConnection is net/http's reader and writer.
	goroutinesPerConnection = 2
	// restTime is how long the count of goroutines must have stopped falling.
	restTime = time.Second
)

// census is a count of the bot's goroutines and open files.
type census struct {
	goroutines int
	files      int // without its connections to Redis, which need no goroutine
}

func (bed *testbed) census(ctx context.Context) (census, error) {
	got, err := bed.sample(ctx)
	if err != nil {
		return census{}, err
	}
	info, err := bed.store.Info(ctx, "clients").Result()
	if err != nil {
		return census{}, err
	}
	clients, err := numberAfter(info, "connected_clients:")
	own := int(bed.store.PoolStats().TotalConns)
	return census{goroutines: int(got.goroutines), files: int(got.files) - (int(clients) - own)}, err
}

// atRest waits for the work in flight to end, and returns the census with the fewest goroutines.
func atRest(ctx context.Context, take func(context.Context) (census, error)) (census, error) {
	least, err := take(ctx)
	for fell := time.Now(); err == nil && time.Since(fell) < restTime; {
		time.Sleep(restTime / 10)
		var now census
		if now, err = take(ctx); now.goroutines < least.goroutines {
			least, fell = now, time.Now()
		}
	}
	return least, err
}

// leakedSince counts the new goroutines that the pool of connections to Discord does not account for.
// That pool grows with the largest burst so far, which is no leak while it stays within its bound.
func (c census) leakedSince(earlier census) int {
	pooled := min(c.files-earlier.files, pooledConnections)
	return max(0, c.goroutines-earlier.goroutines-goroutinesPerConnection*pooled)
}
