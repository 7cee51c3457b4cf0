package storage

import (
	"context"
	"math"
	"sync"

	"github.com/redis/go-redis/v9"
)

const (
	// maxFlights is more than one, so that a connection that hangs does not hold up everybody.
	maxFlights = 2
	// maxBatch keeps a round trip far shorter than the client's timeout.
	maxBatch = 128
)

// batcher shares round trips between players. A call goes at once while few are in flight. The
// rest wait for one of those to land and then go together, so a move gets cheaper as load rises.
type batcher struct {
	client redis.UniversalClient

	mu      sync.Mutex
	free    int // flights that may yet start
	waiting []*call
}

// call is one caller's commands, waiting for a flight.
type call struct {
	ctx      context.Context
	commands []redis.Cmder
	landed   chan struct{}
}

func newBatcher(client redis.UniversalClient) *batcher {
	// On a Cluster nothing waits, since a batch would be as slow as its slowest node.
	if _, oneNode := client.(*redis.Client); !oneNode {
		return &batcher{client: client, free: math.MaxInt}
	}
	return &batcher{client: client, free: maxFlights}
}

// send runs the pipeline's commands and leaves each one's outcome in it. It fails only if ctx
// ends first. The commands may then still run, and must not be read.
func (b *batcher) send(ctx context.Context, pipe redis.Pipeliner) error {
	c := b.queue(ctx, pipe.Cmds())
	if c == nil {
		defer b.passOn()
		_, _ = pipe.Exec(ctx)
		return nil
	}
	select {
	case <-c.landed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// queue returns nil if the caller may start a flight of its own.
func (b *batcher) queue(ctx context.Context, commands []redis.Cmder) *call {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.free > 0 {
		b.free--
		return nil
	}
	c := &call{ctx: ctx, commands: commands, landed: make(chan struct{})}
	b.waiting = append(b.waiting, c)
	return c
}

// passOn hands a flight that has landed to the calls that wait, for as long as there are any.
func (b *batcher) passOn() {
	if batch := b.next(); batch != nil {
		go func() {
			for ; batch != nil; batch = b.next() {
				b.fly(batch)
			}
		}()
	}
}

// next takes the oldest calls whose callers still wait, or else ends the flight and returns nil.
func (b *batcher) next() (batch []*call) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.waiting) > 0 && len(batch) < maxBatch {
		if c := b.waiting[0]; c.ctx.Err() == nil {
			batch = append(batch, c)
		}
		b.waiting[0], b.waiting = nil, b.waiting[1:]
	}
	if batch == nil {
		b.free++
	}
	return batch
}

// fly is bounded by the client's timeouts, so that one caller's deadline does not fail the others.
func (b *batcher) fly(batch []*call) {
	ctx, pipe := context.Background(), b.client.Pipeline()
	for _, c := range batch {
		_ = pipe.BatchProcess(ctx, c.commands...) // it only queues them
	}
	_, _ = pipe.Exec(ctx)
	for _, c := range batch {
		close(c.landed)
	}
}
