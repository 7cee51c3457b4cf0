package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"
)

// GatewayOptions configure a Gateway. Every zero value is a good default.
type GatewayOptions struct {
	ShardCount int   // 0 for Discord's recommendation
	ShardIDs   []int // the shards of this process, each below ShardCount; empty for all

	HandshakeTimeout time.Duration // from dialing to READY or RESUMED: 10 s
	IdentifyInterval time.Duration // between identifies of one bucket: 5 s and a margin
	MinBackoff       time.Duration // before a reconnect: 1 s, doubling while they fail
	MaxBackoff       time.Duration // 1 min
}

func (o GatewayOptions) newBackoff() backoff.ExponentialBackOff {
	return newBackoff(o.MinBackoff, o.MaxBackoff)
}

// Gateway receives events over one supervised WebSocket per shard.
type Gateway struct {
	client  *Client
	options GatewayOptions

	shards    atomic.Int32 // how many this process runs
	connected atomic.Int32
}

// NewGateway connects only when it is run.
func NewGateway(client *Client, options GatewayOptions) *Gateway {
	options.HandshakeTimeout = cmp.Or(options.HandshakeTimeout, 10*time.Second)
	options.IdentifyInterval = cmp.Or(options.IdentifyInterval, 5200*time.Millisecond)
	options.MinBackoff = cmp.Or(options.MinBackoff, time.Second)
	options.MaxBackoff = cmp.Or(options.MaxBackoff, time.Minute)
	return &Gateway{client: client, options: options}
}

// Ready reports whether every shard of this process is connected.
func (g *Gateway) Ready() bool {
	shards := g.shards.Load()
	return shards > 0 && g.connected.Load() == shards
}

// Gateway returns true, as reactions and server events arrive too.
func (g *Gateway) Gateway() bool { return true }

// Run keeps the shards connected until ctx ends or Discord refuses one permanently.
func (g *Gateway) Run(ctx context.Context, handler Handler) error {
	err := g.run(ctx, handler)
	switch {
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return nil
	case errors.Is(err, ErrUnauthorized):
		return fmt.Errorf("%w: reset it under Bot in the Developer Portal and put the new one in DISCORD_TOKEN", ErrUnauthorized)
	}
	return err
}

func (g *Gateway) run(ctx context.Context, handler Handler) error {
	events := &dispatcher{handler: handler, log: g.client.log}
	defer events.stop()

	info, err := g.fetchInfo(ctx)
	if err != nil {
		return err
	}
	shards := g.options.shards(info.Shards)
	g.shards.Store(int32(len(shards)))
	identifies := newIdentifyQueue(g, info, len(shards))

	group, ctx := errgroup.WithContext(ctx)
	for _, shard := range shards {
		// Taking the first permits here starts the shards in order, as Discord asks.
		first, err := identifies.await(ctx, shard)
		if err != nil {
			group.Go(func() error { return err })
			break
		}
		s := &supervisor{gateway: g, shard: shard, identifies: identifies, events: events, delays: g.options.newBackoff(), log: g.client.log.With("shard", shard.ID)}
		group.Go(func() error { return s.run(ctx, first) })
	}
	return group.Wait()
}

func (o GatewayOptions) shards(recommended int) (shards []Shard) {
	count := cmp.Or(o.ShardCount, recommended, 1)
	for id := range count {
		if len(o.ShardIDs) == 0 || slices.Contains(o.ShardIDs, id) {
			shards = append(shards, Shard{ID: id, Count: count})
		}
	}
	return shards
}
