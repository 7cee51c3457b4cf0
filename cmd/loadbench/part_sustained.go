package main

import (
	"context"
	"errors"
	"math"
	"time"
)

// saturatingClicks is how many clicks in flight keep every core busy.
const saturatingClicks = 64

// sustainedRun is the bot and the baseline, each serving all the clicks that it can.
type sustainedRun struct {
	comparison
	peaks
	samples       []sample // of the bot, from before the first turn until after the last
	shown         int      // the moves that players saw in that time
	before, after census
}

func (b *bench) sustained(ctx context.Context) (measurement, error) {
	bot, baseline, err := b.startPair(ctx, theBaseline, setup{})
	if err != nil {
		return nil, err
	}
	bot.inFlight, baseline.inFlight = saturatingClicks, saturatingClicks
	// Long enough for the bot's caches to fill, whose growth would look like a leak.
	if _, err := bot.run(ctx, backToBack(b.scaledTime(5*time.Second))); err != nil {
		return nil, err
	}
	var run sustainedRun
	if run.before, err = atRest(ctx, bot.bed.census); err != nil {
		return nil, err
	}
	shownBefore := bot.bed.movesShown.Load()
	run.samples, err = bot.bed.sampleDuring(ctx, turnTime/2, func() (err error) {
		run.comparison, err = compare(ctx, bot, baseline, b.scaled(14), backToBack(b.turn()))
		return err
	})
	if err != nil {
		return nil, err
	}
	run.shown = int(bot.bed.movesShown.Load() - shownBefore)
	var peakErr error
	run.peaks, peakErr = peaksOf(bot.bed, baseline.bed)
	run.after, err = atRest(ctx, bot.bed.census)
	return run, errors.Join(peakErr, err)
}

func (run sustainedRun) judge(r *report) {
	r.describeBoth(run.comparison, "bot", "baseline")
	r.figure("Moves a second, of the bot and of the baseline", "%.0f and %.0f", run.subject.total().rate(), run.reference.total().rate())
	r.noteSpread(run.ratios(tally.rate))
	r.atLeast("Moves a second, over the baseline's", times, run.ratio(tally.rate), 0.75)
	r.figure("Peak resident memory, of the bot and of the baseline", "%.0f and %.0f MB", run.botPeak, run.baselinePeak)
	r.atMost("Peak resident memory, over the baseline's", times, run.botPeak/run.baselinePeak, 1.5)

	heap := make([]float64, len(run.samples))
	for i, s := range run.samples {
		heap[i] = s.heapGoal / 1e6
	}
	quarter := max(1, len(heap)/4)
	first, last := median(heap[:quarter]), median(heap[len(heap)-quarter:])
	r.note("heap goal in the first and last quarter: %.1f and %.1f MB", first, last)
	r.atMost("Heap, last quarter over first", times, last/first, 1.15)

	r.note("at rest before and after: %d and %d goroutines, %d and %d open files apart from Redis's connections",
		run.before.goroutines, run.after.goroutines, run.before.files, run.after.files)
	r.atMost("Goroutines left behind", count, float64(run.after.leakedSince(run.before)), 0)
	// A click that failed may have moved without its player seeing it.
	counted, failed := run.samples[len(run.samples)-1].moves-run.samples[0].moves, len(run.subject.total().where(event.failed))
	r.atMost("Difference between moves shown and moves counted", count, max(0, math.Abs(counted-float64(run.shown))-float64(failed)), 0)
	r.fewFailures(run.inputs())
}
