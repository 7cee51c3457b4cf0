package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	// askingRate is for each core, since the pool grows with them.
	askingRate    = 20
	reviewedMoves = 1000
)

func (b *bench) besideSlowWork(ctx context.Context) error {
	rate := askingRate * runtime.NumCPU()
	b.heading("slow: %d clicks a second beside %d requests a second for reviews and hints", steadyRate, rate)
	bed, err := b.start(ctx, theBot, setup{part: "slow"})
	if err != nil {
		return err
	}
	defer bed.close()
	players, err := bed.addRegulars(ctx, b.scaled(crowdSize))
	if err != nil {
		return err
	}
	students, err := bed.addStudents(ctx, 2*rate, b.scaled(reviewedMoves))
	if err != nil {
		return err
	}
	var coach coaching
	crowd, class := load{bed, players, steadyRate, playOn}, load{bed, students, float64(rate), coach.ask}

	// The class begins first and is stopped last, so that every measured click meets a full pool.
	var moves, requests tally
	var lessons errgroup.Group
	classTime, dismiss := context.WithCancel(ctx)
	defer dismiss()
	lessons.Go(func() error { return class.run(classTime, rate*int(partTimeout.Seconds()), &requests) })
	warmUpErr := crowd.warmUp(ctx, b.scaled(3000))
	samples, err := bed.sampleDuring(ctx, time.Second/10, func() error { return crowd.run(ctx, b.scaled(20_000), &moves) })
	dismiss()
	if classErr := lessons.Wait(); !errors.Is(classErr, context.Canceled) {
		err = errors.Join(err, classErr)
	}
	peak, peakErr := bed.peakMegabytes()
	if err := errors.Join(warmUpErr, err, peakErr); err != nil {
		return err
	}

	workers, all := max(1, runtime.NumCPU()/2), len(samples)
	backlogged := slices.DeleteFunc(samples, func(s sample) bool { return s.slowJobs <= float64(workers) })
	b.note("%d moves; latency p50 %.1f ms; peak resident memory %.1f MB", moves.counted, inMillis(quantile(moves.latencies, 0.5)), peak)
	b.describeMachine(&moves)
	b.note("%d reviews and %d hints were given; %d requests were told \"busy\"", coach.reviews.Load(), coach.hints.Load(), coach.busy.Load())
	b.atLeast("samples with slow work waiting for a worker", percent, 100*float64(len(backlogged))/float64(all), 95)
	b.atMost("p99 from click to callback", millis, moves.p99(), 50)
	b.noFailures(&moves, &requests)
	return nil
}

// addStudents seats players who have a long game to review, and a game of any size to get hints on.
func (bed *testbed) addStudents(ctx context.Context, n, moves int) ([]*player, error) {
	students, past := bed.addPlayers(n), playTo(match.DefaultSize, moves, clairvoyant).record().finished()
	for i, p := range students {
		size := engine.MinSize + i%(engine.MaxSize-engine.MinSize+1)
		if err := bed.give(ctx, p, past, playTo(size, size*size, careless).record()); err != nil {
			return nil, err
		}
	}
	return students, nil
}

// coaching counts the answers to requests for slow work.
type coaching struct{ asked, reviews, hints, busy atomic.Int64 }

// ask asks for a review and a hint by turns.
func (c *coaching) ask(ctx context.Context, p *player) (result, error) {
	command := [...]string{"/2048 review", "/2048 hint"}[c.asked.Add(1)%2]
	err := p.run(ctx, command)
	switch {
	case errors.Is(err, context.Canceled): // the class is over
	case err != nil:
		return result{}, err
	case strings.Contains(p.message.Text(), "· Review ·"):
		c.reviews.Add(1)
	case strings.Contains(p.message.Content, "Best move"):
		c.hints.Add(1)
	case p.message.Content == string(render.Busy):
		c.busy.Add(1)
	default:
		return result{}, fmt.Errorf("%s: %s", command, p.message.Text())
	}
	return result{}, nil
}
