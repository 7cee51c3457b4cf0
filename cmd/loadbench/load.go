package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"
)

// answerWindow is Discord's. A later answer would have been refused.
const answerWindow = 3 * time.Second

// result is what one input came to.
type result struct {
	latency time.Duration
	counts  bool // whether it was what is being measured, such as a move
}

// input is something that a player does, and waits for the answer to.
type input func(context.Context, *player) (result, error)

// load is a stream of inputs from a crowd.
type load struct {
	bed     *testbed
	players []*player
	rate    float64 // a second
	input   input
}

// tally adds up the inputs of one or more runs of a load.
type tally struct {
	counted      int
	failed       int
	firstFailure error
	latencies    []time.Duration
	timeline     timeline
	elapsed      time.Duration
	cpu          cpuTime
}

// run sends inputs at random moments (a Poisson process), whether or not the earlier ones have been
// answered. Each comes from the player who has been idle the longest. Its latency runs from when it
// was due, so a stall anywhere, even here, is charged to every input that it held up.
func (l load) run(ctx context.Context, inputs int, t *tally) error {
	before, err := l.bed.cpuTime()
	if err != nil {
		return err
	}
	dues := make(chan time.Time)
	var crowd sync.WaitGroup
	var mu sync.Mutex
	for _, p := range l.players {
		crowd.Go(func() {
			for due := range dues {
				late := time.Since(due)
				got, err := l.input(ctx, p)
				got.latency += late
				mu.Lock()
				t.add(got, err)
				t.timeline = append(t.timeline, event{due, time.Now(), err})
				mu.Unlock()
			}
		})
	}
	start := time.Now()
	for due := start; inputs > 0 && ctx.Err() == nil; inputs-- {
		due = due.Add(time.Duration(rand.ExpFloat64() / l.rate * float64(time.Second)))
		time.Sleep(time.Until(due))
		dues <- due
	}
	close(dues)
	crowd.Wait()
	t.elapsed += time.Since(start)

	after, err := l.bed.cpuTime()
	t.cpu.addSpan(before, after)
	if violations := l.bed.discord.Violations(); len(violations) > 0 {
		err = errors.Join(err, fmt.Errorf("the simulator found fault: %s", violations[0]))
	}
	return cmp.Or(ctx.Err(), err)
}

// warmUp fills pools and caches, and lets the heap find its size.
func (l load) warmUp(ctx context.Context, inputs int) error { return l.run(ctx, inputs, &tally{}) }

// alternate runs two loads in turns, so that whatever else the machine does falls on both alike.
func alternate(ctx context.Context, loads [2]load, inputsEach int) (tallies [2]tally, err error) {
	const rounds = 10
	inputs := max(1, inputsEach/rounds)
	if err := errors.Join(loads[0].warmUp(ctx, inputs), loads[1].warmUp(ctx, inputs)); err != nil {
		return tallies, err
	}
	for turn := range 2 * rounds {
		side := (turn + 1) / 2 % 2 // 0 1 1 0, so that neither always goes first
		if err := loads[side].run(ctx, inputs, &tallies[side]); err != nil {
			return tallies, err
		}
	}
	return tallies, nil
}

func (t *tally) add(got result, err error) {
	if err != nil {
		t.fail(err)
		return
	}
	t.latencies = append(t.latencies, got.latency)
	if got.counts {
		t.counted++
	}
	if got.latency > answerWindow {
		t.fail(fmt.Errorf("an answer took %v", got.latency))
	}
}

func (t *tally) fail(err error) {
	t.failed++
	t.firstFailure = cmp.Or(t.firstFailure, err)
}

// cost is all the CPU time, spread over the inputs that count.
func (t *tally) cost() cpuTime {
	n := time.Duration(max(1, t.counted))
	return cpuTime{program: t.cpu.program / n, redis: t.cpu.redis / n}
}

func (t *tally) costOver(other *tally) float64 {
	return float64(t.cost().total()) / float64(other.cost().total())
}

func (t *tally) p99() float64 { return inMillis(quantile(t.latencies, 0.99)) }

func (r *report) describe(name, counted string, t *tally) {
	r.note("%s: %d %ss at %v each; latency p50 %.1f, p99 %.1f, most %.1f ms", name, t.counted, counted, t.cost(),
		inMillis(quantile(t.latencies, 0.5)), t.p99(), inMillis(quantile(t.latencies, 1)))
	r.describeMachine(t)
}

// describeMachine shows whether the run had the cores to itself.
func (r *report) describeMachine(t *tally) {
	all := t.elapsed * time.Duration(runtime.NumCPU())
	share := func(d time.Duration) float64 { return 100 * max(0, d.Seconds()) / all.Seconds() }
	r.note("  of the cores: program and Redis %.0f%%, simulator %.0f%%, idle %.0f%%, anything else %.0f%%",
		share(t.cpu.total()), share(t.cpu.harness), share(t.cpu.idle), share(all-t.cpu.total()-t.cpu.harness-t.cpu.idle))
}

// noFailures keeps a figure from looking good because inputs were turned away.
func (r *report) noFailures(tallies ...*tally) {
	failed := 0
	for _, t := range tallies {
		if failed += t.failed; t.failed > 0 {
			r.note("first failure: %v", t.firstFailure)
		}
	}
	r.atMost("inputs refused, or answered too late", count, float64(failed), 0)
}
