package storage

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// eagerFlights is more than one, so that a connection that hangs does not hold up everybody.
	eagerFlights = 2
	// boardingTime is how long a call waits for one of those to land before it takes another
	// connection. Only a distant or struggling Redis keeps it waiting so long.
	boardingTime = 10 * time.Millisecond
	// maxBatch keeps a round trip far shorter than the client's timeout.
	maxBatch = 128
	// farDeadline stands in for a deadline that is further off, so that long work is not overtaken for ever.
	farDeadline = 2 * time.Second
)

var errUnsent = errors.New("nothing was sent")

// batcher shares round trips, or flights, between players. A call goes at once while few are in
// flight. The rest wait a moment and then go together, so a move gets cheaper as load rises.
type batcher struct {
	client     redis.UniversalClient
	eager, max int // flights

	mu       sync.Mutex
	flights  int
	waiting  []*call // by deadline, so that an input that is under way finishes before new ones start
	boarding bool    // a timer is running for the calls that wait
}

// call is one caller's commands, waiting for a flight.
type call struct {
	ctx      context.Context
	deadline time.Time
	commands []redis.Cmder
	boarded  bool // guarded by the batcher's mu
	landed   chan struct{}
}

func newBatcher(client redis.UniversalClient) *batcher {
	// On a Cluster nothing waits, since a batch would be as slow as its slowest node.
	node, oneNode := client.(*redis.Client)
	if !oneNode {
		return &batcher{client: client, eager: math.MaxInt, max: math.MaxInt}
	}
	return &batcher{client: client, eager: eagerFlights, max: max(eagerFlights, node.Options().PoolSize*4/5)} // the rest is for lone calls
}

// send runs the pipeline's commands and leaves each one's outcome in it. It fails only if ctx
// ends first. The commands must then not be read, and may still run unless the error is errUnsent.
func (b *batcher) send(ctx context.Context, pipe redis.Pipeliner) error {
	if ctx.Err() != nil {
		return fmt.Errorf("%w: %w", errUnsent, ctx.Err())
	}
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
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !c.boarded {
		return fmt.Errorf("%w: %w", errUnsent, ctx.Err())
	}
	return ctx.Err()
}

// queue returns nil if the caller may start a flight of its own.
func (b *batcher) queue(ctx context.Context, commands []redis.Cmder) *call {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.flights < b.eager {
		b.flights++
		return nil
	}
	c := &call{ctx: ctx, deadline: time.Now().Add(farDeadline), commands: commands, landed: make(chan struct{})}
	if deadline, bounded := ctx.Deadline(); bounded && deadline.Before(c.deadline) {
		c.deadline = deadline
	}
	place := sort.Search(len(b.waiting), func(i int) bool { return b.waiting[i].deadline.After(c.deadline) })
	b.waiting = slices.Insert(b.waiting, place, c)
	b.board()
	return c
}

// board sees to it that the calls that wait get a flight soon, if there may be another.
func (b *batcher) board() {
	if b.boarding || len(b.waiting) == 0 || b.flights >= b.max {
		return
	}
	b.boarding = true
	first := b.waiting[0]
	time.AfterFunc(boardingTime, func() {
		b.mu.Lock()
		b.boarding = false
		if !slices.Contains(b.waiting, first) {
			b.board() // a flight has landed meanwhile, and taken it
			b.mu.Unlock()
			return
		}
		b.flights++
		b.mu.Unlock()
		b.passOn()
	})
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

// next takes the first calls whose callers still wait, or else ends the flight and returns nil.
func (b *batcher) next() (batch []*call) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.waiting) > 0 && len(batch) < maxBatch {
		if c := b.waiting[0]; c.ctx.Err() == nil {
			batch, c.boarded = append(batch, c), true
		}
		b.waiting[0], b.waiting = nil, b.waiting[1:]
	}
	if batch == nil {
		b.flights--
	}
	b.board()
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
