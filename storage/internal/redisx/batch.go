package redisx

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
	// directTrips is how many round trips may run before calls start to queue. It is more than one,
	// so that one hung connection does not hold up everybody.
	directTrips = 2
	// flushDelay is how long a queued call waits for a running round trip to end before another
	// connection is used. Only a distant or slow Redis takes that long.
	flushDelay = 10 * time.Millisecond
	// maxBatch keeps a round trip far shorter than the client's timeout.
	maxBatch = 128
	// farDeadline caps the deadline by which the queue is sorted, so that a call with a distant deadline is not starved.
	farDeadline = 2 * time.Second
)

var errUnsent = errors.New("nothing was sent")

// batcher lets concurrent calls share round trips. While few round trips are running, a call is sent
// at once. Otherwise it is queued and sent in one pipeline with others, so a move gets cheaper as load rises.
type batcher struct {
	client      redis.UniversalClient
	direct, max int // limits on running: for sending at once, and in all

	mu             sync.Mutex
	running        int           // round trips
	waiting        []*queuedCall // by deadline, so that an input that is under way finishes before new ones start
	flushScheduled bool
}

// queuedCall is one caller's commands, waiting to be sent.
type queuedCall struct {
	ctx      context.Context
	deadline time.Time
	commands []redis.Cmder
	sent     bool // guarded by the batcher's mu
	done     chan struct{}
}

func newBatcher(client redis.UniversalClient) *batcher {
	// On a Cluster nothing waits, since a batch would be as slow as its slowest node.
	node, oneNode := client.(*redis.Client)
	if !oneNode {
		return &batcher{client: client, direct: math.MaxInt, max: math.MaxInt}
	}
	return &batcher{client: client, direct: directTrips, max: max(directTrips, node.Options().PoolSize*4/5)} // the rest of the pool is for unbatched calls
}

// send runs the pipeline's commands and leaves each one's outcome in it. It fails only if ctx
// ends first. The commands must then not be read, and may still run unless the error is errUnsent.
func (b *batcher) send(ctx context.Context, pipe redis.Pipeliner) error {
	if ctx.Err() != nil {
		return fmt.Errorf("%w: %w", errUnsent, ctx.Err())
	}
	c := b.queue(ctx, pipe.Cmds())
	if c == nil {
		defer b.drain()
		_, _ = pipe.Exec(ctx)
		return nil
	}
	select {
	case <-c.done:
		return nil
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !c.sent {
		return fmt.Errorf("%w: %w", errUnsent, ctx.Err())
	}
	return ctx.Err()
}

// queue adds a call to the queue, or returns nil if the caller may make a round trip of its own.
func (b *batcher) queue(ctx context.Context, commands []redis.Cmder) *queuedCall {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running < b.direct {
		b.running++
		return nil
	}
	c := &queuedCall{ctx: ctx, deadline: time.Now().Add(farDeadline), commands: commands, done: make(chan struct{})}
	if deadline, bounded := ctx.Deadline(); bounded && deadline.Before(c.deadline) {
		c.deadline = deadline
	}
	place := sort.Search(len(b.waiting), func(i int) bool { return b.waiting[i].deadline.After(c.deadline) })
	b.waiting = slices.Insert(b.waiting, place, c)
	b.scheduleFlush()
	return c
}

// scheduleFlush starts a timer to send the queued calls, if another round trip is allowed.
func (b *batcher) scheduleFlush() {
	if b.flushScheduled || len(b.waiting) == 0 || b.running >= b.max {
		return
	}
	b.flushScheduled = true
	first := b.waiting[0]
	time.AfterFunc(flushDelay, func() {
		b.mu.Lock()
		b.flushScheduled = false
		if !slices.Contains(b.waiting, first) {
			b.scheduleFlush() // a round trip ended meanwhile, and its slot was used to send that call
			b.mu.Unlock()
			return
		}
		b.running++
		b.mu.Unlock()
		b.drain()
	})
}

// drain uses the slot of a finished round trip to send queued calls, until none is left.
func (b *batcher) drain() {
	if batch := b.next(); batch != nil {
		go func() {
			for ; batch != nil; batch = b.next() {
				b.flush(batch)
			}
		}()
	}
}

// next takes a batch from the queue, skipping cancelled calls. If there is none, it frees the slot and returns nil.
func (b *batcher) next() (batch []*queuedCall) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.waiting) > 0 && len(batch) < maxBatch {
		if c := b.waiting[0]; c.ctx.Err() == nil {
			batch, c.sent = append(batch, c), true
		}
		b.waiting[0], b.waiting = nil, b.waiting[1:]
	}
	if batch == nil {
		b.running--
	}
	b.scheduleFlush()
	return batch
}

// flush sends a batch. Only the client's timeouts limit it, so that one caller's deadline does not fail the others.
func (b *batcher) flush(batch []*queuedCall) {
	ctx, pipe := context.Background(), b.client.Pipeline()
	for _, c := range batch {
		_ = pipe.BatchProcess(ctx, c.commands...) // it only queues them
	}
	_, _ = pipe.Exec(ctx)
	for _, c := range batch {
		close(c.done)
	}
}
