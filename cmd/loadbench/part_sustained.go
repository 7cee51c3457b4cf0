package main

import (
	"context"
	"math"
	"time"
)

const (
	// peakRate is a little over the target, since a click that starts a new game is no move.
	peakRate = 2550
	// flat allows for the sway of a collector that is caught in mid-work.
	flat = 1.1
	// memoryTarget is in megabytes, for a bot that has not loaded the solver.
	memoryTarget = 60
)

func (b *bench) sustained(ctx context.Context) error {
	clicks := b.scaled(150_000)
	b.heading("sustained: %d clicks at %d a second", clicks, peakRate)
	bed, err := b.start(ctx, theBot, setup{part: "sustained"})
	if err != nil {
		return err
	}
	defer bed.close()
	players, err := bed.addRegulars(ctx, b.scaled(crowdSize))
	if err != nil {
		return err
	}
	crowd := load{bed, players, peakRate, playOn}
	if err := crowd.warmUp(ctx, b.scaled(20_000)); err != nil {
		return err
	}
	rested, err := atRest(ctx, bed.census)
	if err != nil {
		return err
	}
	var t tally
	samples, err := bed.sampleDuring(ctx, time.Second/2, func() error { return crowd.run(ctx, clicks, &t) })
	if err != nil {
		return err
	}
	peak, err := bed.peakMegabytes()
	if err != nil {
		return err
	}
	restedAgain, err := atRest(ctx, bed.census)
	if err != nil {
		return err
	}

	heapBefore, heapAfter := ends(samples, func(s sample) float64 { return s.heapGoal / 1e6 })
	b.describe("bot", "move", &t)
	b.note("heap goal in the first and last quarter: %.1f and %.1f MB", heapBefore, heapAfter)
	b.note("at rest before and after: %d and %d goroutines, %d and %d open files apart from Redis's connections",
		rested.goroutines, restedAgain.goroutines, rested.files, restedAgain.files)
	b.atLeast("moves a second", count, float64(t.counted)/t.elapsed.Seconds(), 2500)
	b.atMost("peak resident memory", megabytes, peak, memoryTarget)
	b.atMost("heap, last quarter over first", times, heapAfter/heapBefore, flat)
	b.atMost("goroutines left behind", count, float64(restedAgain.leakedSince(rested)), 0)
	counted := samples[len(samples)-1].moves - samples[0].moves
	b.atMost("moves shown and the bot's count differ by", count, math.Abs(counted-float64(t.counted)), 0)
	b.noFailures(&t)
	return nil
}

// ends gives a figure's median in the first and in the last quarter of the samples.
func ends(samples []sample, figure func(sample) float64) (first, last float64) {
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = figure(s)
	}
	quarter := max(1, len(values)/4)
	return quantile(values[:quarter], 0.5), quantile(values[len(values)-quarter:], 0.5)
}
