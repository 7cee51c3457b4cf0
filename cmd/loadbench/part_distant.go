package main

import (
	"context"
	"time"
)

// distance is the way to a hosted Redis on another continent, in one direction.
const (
	distance  = 80 * time.Millisecond
	roundTrip = 2 * distance
)

// distantRun is the bot at a steady rate, with its Redis far away. The baseline cannot be the
// reference here: it needs a connection for each click in flight, and falls behind at once.
type distantRun struct{ tally }

func (b *bench) distant(ctx context.Context) (measurement, error) {
	bot, err := b.startWithRegulars(ctx, theBot, setup{proxied: true})
	if err != nil {
		return nil, err
	}
	bot.bed.proxy.SetDistance(distance)
	// There is no warm-up: the load comes all at once, and the pool has yet to open its connections.
	t, err := bot.run(ctx, atRandom(phase{steadyRate, b.scaledTime(6 * time.Second)}))
	return distantRun{t}, err
}

func (run distantRun) judge(r *report) {
	r.describe("bot", run.tally)
	r.atMost("p50 of latency, over a round trip to Redis", times, run.latency(0.5)/inMillis(roundTrip), 1.5)
	r.fewFailures(run.timeline)
}
