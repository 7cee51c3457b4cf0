// Package presence records which servers the bot is in, and deletes a server's data 30 days after
// the bot was removed from it.
//
// The gateway tells a [Tracker] of joins and removals. Those calls never block: they queue the
// event, and [Tracker.Run] writes the queue to the store in order, retrying through an outage.
// Run deletes only when the queue is empty, so a server that has added the bot again is safe.
// Without a gateway there are no events, and nothing is ever deleted.
package presence

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

const (
	sweepInterval = time.Hour
	retryInterval = 5 * time.Second
	// maxBatches is reached only by many reconnects while Redis is away. The oldest batch is then
	// dropped. That loses nothing, since each reconnect brings a shard's full list.
	maxBatches = 1024
)

// Store is the part of [play.Service] that a tracker uses.
type Store interface {
	RecordPresence(ctx context.Context, app match.AppID, servers play.Presence, complete func(match.ServerID) bool) error
	DeleteDepartedServers(ctx context.Context, app match.AppID, owns func(match.ServerID) bool) (deleted int, err error)
}

// batch is some servers that were joined or left.
type batch struct {
	servers    play.Presence
	fullListOf *discord.Shard // if set, the bot has left every server of this shard that is not listed
}

// Tracker follows the servers of one application.
type Tracker struct {
	app   match.AppID
	store Store
	log   *slog.Logger
	wake  chan struct{}

	mu      sync.Mutex
	batches []batch
	servers play.Presence // those that the bot is in now, on this process's shards

	shards []discord.Shard // whose full lists have been recorded; only Run uses it
}

// NewTracker returns a tracker that writes nothing until it is run.
func NewTracker(app match.AppID, store Store, log *slog.Logger) *Tracker {
	return &Tracker{app: app, store: store, log: log, servers: play.Presence{}, wake: make(chan struct{}, 1)}
}

// ShardReady takes a shard's full list, which also reveals removals while the bot was down.
func (t *Tracker) ShardReady(shard discord.Shard, serverIDs []string) {
	servers := play.Presence{}
	for _, id := range serverIDs {
		servers[match.ParseID[match.ServerID](id)] = true
	}
	t.enqueue(batch{servers: servers, fullListOf: &shard})
}

// ServerJoined cancels the deletion of a server's data.
func (t *Tracker) ServerJoined(id string) {
	t.enqueue(batch{servers: play.Presence{match.ParseID[match.ServerID](id): true}})
}

// ServerLeft schedules the deletion of a server's data.
func (t *Tracker) ServerLeft(id string) {
	t.enqueue(batch{servers: play.Presence{match.ParseID[match.ServerID](id): false}})
}

// enqueue merges a single event into the last batch, if there is one.
func (t *Tracker) enqueue(b batch) {
	t.mu.Lock()
	t.updateServers(b)
	if last := len(t.batches) - 1; last >= 0 && b.fullListOf == nil {
		maps.Copy(t.batches[last].servers, b.servers)
	} else {
		t.batches = append(t.batches[max(0, last+2-maxBatches):], b)
	}
	t.mu.Unlock()
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// updateServers is called with t.mu held.
func (t *Tracker) updateServers(b batch) {
	if b.fullListOf != nil {
		maps.DeleteFunc(t.servers, func(server match.ServerID, _ bool) bool { return b.fullListOf.Owns(uint64(server)) })
	}
	for server, present := range b.servers {
		if present {
			t.servers[server] = true
		} else {
			delete(t.servers, server)
		}
	}
}

// Servers is the number of servers that the bot is in, on this process's shards.
func (t *Tracker) Servers() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.servers)
}

func (t *Tracker) dequeue() (batch, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.batches) == 0 {
		return batch{}, false
	}
	first := t.batches[0]
	t.batches = slices.Delete(t.batches, 0, 1)
	return first, true
}

// Run records events until ctx ends. It deletes what is due after each round of events, and once
// an hour while the gateway is connected.
func (t *Tracker) Run(ctx context.Context, connected func() bool) {
	hourly := time.NewTicker(sweepInterval)
	defer hourly.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.wake:
		case <-hourly.C:
			if !connected() {
				continue // a server may have added the bot again, and we would not know
			}
		}
		for b, ok := t.dequeue(); ok && ctx.Err() == nil; b, ok = t.dequeue() {
			t.record(ctx, b)
		}
		t.sweep(ctx)
	}
}

// record retries until the batch is stored or ctx ends.
func (t *Tracker) record(ctx context.Context, b batch) {
	var complete func(match.ServerID) bool
	if shard := b.fullListOf; shard != nil {
		complete = func(server match.ServerID) bool { return shard.Owns(uint64(server)) }
		if !slices.Contains(t.shards, *shard) {
			t.shards = append(t.shards, *shard)
		}
	}
	_, _ = backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, t.store.RecordPresence(ctx, t.app, b.servers, complete) },
		backoff.WithBackOff(backoff.NewConstantBackOff(retryInterval)),
		backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, _ time.Duration) {
			t.log.Warn("cannot record which servers the bot is in; trying again", "error", err)
		}))
}

// sweep deletes only on this process's shards, since it knows nothing recent of the others.
func (t *Tracker) sweep(ctx context.Context) {
	if len(t.shards) == 0 || ctx.Err() != nil {
		return
	}
	deleted, err := t.store.DeleteDepartedServers(ctx, t.app, func(server match.ServerID) bool {
		return slices.ContainsFunc(t.shards, func(shard discord.Shard) bool { return shard.Owns(uint64(server)) })
	})
	if deleted > 0 {
		t.log.Info("deleted the data of servers that removed the bot 30 days ago", "servers", deleted)
	}
	if err != nil && ctx.Err() == nil {
		t.log.Warn("cannot finish deleting the data of servers long left; trying again in an hour", "error", err)
	}
}
