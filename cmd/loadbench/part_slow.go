package main

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	// coachRate is the requests a second for each core, since the pool of workers grows with the cores.
	coachRate     = 20
	reviewedMoves = 1000
)

// slowRun is the bot and the baseline at a steady rate, while the bot has more reviews and hints than it can do.
type slowRun struct {
	comparison
	requests timeline // those that count were not told "busy"
	samples  []sample
	workers  int
	peak     float64
}

func (b *bench) slow(ctx context.Context) (measurement, error) {
	bot, baseline, err := b.startPair(ctx, theBaseline, setup{})
	if err != nil {
		return nil, err
	}
	rate := coachRate * runtime.NumCPU()
	students, err := bot.bed.addStudents(ctx, 2*rate, b.scaled(reviewedMoves))
	if err != nil {
		return nil, err
	}
	run := slowRun{workers: max(1, runtime.NumCPU()/2)}
	// The requests go on in the baseline's turns too, so that both sides have the same cores left.
	requests, err := load{bed: bot.bed, players: students, input: askCoach}.runBeside(ctx, float64(rate), func() (err error) {
		run.samples, err = bot.bed.sampleDuring(ctx, time.Second/10, func() (err error) {
			run.comparison, err = compare(ctx, bot, baseline, b.scaled(8), b.steadyTurn())
			return err
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	run.requests = requests.timeline
	run.peak, err = bot.bed.peakMegabytes()
	return run, err
}

func (run slowRun) judge(r *report) {
	r.describeBoth(run.comparison, "bot", "baseline")
	r.note("%d of %d requests were given a review or a hint", run.requests.counted(), len(run.requests))
	backlogged := slices.DeleteFunc(slices.Clone(run.samples), func(s sample) bool { return s.slowJobs <= float64(run.workers) })
	r.atLeast("Time with slow work waiting for a worker", percent, 100*float64(len(backlogged))/float64(len(run.samples)), 80)
	r.ratioAtMost("p90 of latency, over the baseline's", run.comparison, tally.p90, latencyTarget)
	r.figure("Peak resident memory, with the solver loaded", string(megabytes), run.peak)
	r.fewFailures(run.inputs(), run.requests)
}

// addStudents seats players who have a long game to review, and a game of any size to get hints on.
func (bed *testbed) addStudents(ctx context.Context, n, moves int) ([]*player, error) {
	students, past := bed.addPlayers(n), playTo(match.DefaultSize, moves, lookAhead).record().finished()
	for i, p := range students {
		size := engine.MinSize + i%(engine.MaxSize-engine.MinSize+1)
		if err := bed.give(ctx, p, past, playTo(size, size*size, randomMove).record()); err != nil {
			return nil, err
		}
	}
	return students, nil
}

// askCoach asks for a review or a hint. A review has a card, and a hint has an arrow.
func askCoach(ctx context.Context, p *player) (result, error) {
	if err := p.run(ctx, [...]string{"/2048 review", "/2048 hint"}[rand.N(2)]); err != nil {
		return result{}, err
	}
	directions := engine.Directions()
	hasArrow := slices.ContainsFunc(directions[:], func(d engine.Direction) bool { return strings.Contains(p.message.Content, render.Arrow(d)) })
	switch {
	case len(p.message.Embeds) > 0 || hasArrow:
		return result{counts: true}, nil
	case p.message.Content == busyNotice:
		return result{}, nil
	}
	return result{}, refusal(p.message)
}
