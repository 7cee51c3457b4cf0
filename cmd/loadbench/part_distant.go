package main

import (
	"context"
	"time"
)

// distance is the way to a hosted Redis on another continent, in one direction.
const distance = 80 * time.Millisecond

func (b *bench) distantRedis(ctx context.Context) error {
	b.heading("distant: %d clicks a second, with Redis %v away", steadyRate, distance)
	bed, err := b.start(ctx, theBot, setup{part: "distant", proxied: true})
	if err != nil {
		return err
	}
	defer bed.close()
	players, err := bed.addRegulars(ctx, b.scaled(crowdSize))
	if err != nil {
		return err
	}
	bed.proxy.SetDistance(distance)
	// There is no warm-up: the load comes all at once, and the pool has yet to open its connections.
	var t tally
	if err := (load{bed, players, steadyRate, playOn}).run(ctx, b.scaled(10_000), &t); err != nil {
		return err
	}
	b.describe("bot", "move", &t)
	b.atMost("p50 from click to callback, over a round trip", times, float64(quantile(t.latencies, 0.5))/float64(2*distance), 1.5)
	b.noFailures(&t)
	return nil
}
