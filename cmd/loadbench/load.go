package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// result is the outcome of an input that was served.
type result struct {
	latency time.Duration
	counts  bool // false for an input that is not being measured, such as New among moves
}

// input is something that a player does, and waits for the answer to.
type input func(context.Context, *player) (result, error)

// schedule yields, at each moment when an input is due, that moment.
type schedule iter.Seq[time.Time]

// phase is a time of steady load.
type phase struct {
	rate float64 // inputs a second
	span time.Duration
}

// atRandom makes inputs due at random moments (a Poisson process), whether or not the earlier ones
// have been answered.
func atRandom(phases ...phase) schedule {
	return func(yield func(time.Time) bool) {
		end := time.Now()
		for _, p := range phases {
			due := end
			for end = end.Add(p.span); due.Before(end); due = due.Add(time.Duration(rand.ExpFloat64() / p.rate * float64(time.Second))) {
				time.Sleep(time.Until(due))
				if !yield(due) {
					return
				}
			}
		}
	}
}

// backToBack makes the next input due as soon as the load has room for it.
func backToBack(span time.Duration) schedule {
	return func(yield func(time.Time) bool) {
		now := time.Now()
		end := now.Add(span)
		for now.Before(end) && yield(now) {
			now = time.Now()
		}
	}
}

// load is a stream of inputs from a crowd.
type load struct {
	bed      *testbed
	players  []*player
	input    input
	inFlight int // the most inputs that wait for an answer at once; 0 for one from each player
}

// tally is what one run of a load measured.
type tally struct {
	timeline
	elapsed time.Duration
	cpu     cpuTime
}

// run gives each input to the player who has been idle the longest. Its latency runs from when it
// was due, so a stall anywhere, even here, is charged to every input that it held up.
func (l load) run(ctx context.Context, dues schedule) (t tally, err error) {
	before, err := l.bed.cpuTime()
	if err != nil {
		return t, err
	}
	idle := make(chan *player, len(l.players))
	for _, p := range l.players {
		idle <- p
	}
	var mu sync.Mutex
	var inputs errgroup.Group
	inputs.SetLimit(cmp.Or(l.inFlight, len(l.players)))
	start := time.Now()
	for due := range dues {
		if ctx.Err() != nil {
			break
		}
		inputs.Go(func() error {
			p := <-idle
			e := l.send(ctx, p, due)
			idle <- p
			mu.Lock()
			defer mu.Unlock()
			t.timeline = append(t.timeline, e)
			return nil
		})
	}
	_ = inputs.Wait() // an input's failure is in its event
	t.elapsed = time.Since(start)

	after, err := l.bed.cpuTime()
	t.cpu.addSpan(before, after)
	if violations := l.bed.discord.Violations(); len(violations) > 0 {
		err = errors.Join(err, fmt.Errorf("the simulator found fault: %s", violations[0]))
	}
	return t, cmp.Or(ctx.Err(), err)
}

func (l load) send(ctx context.Context, p *player, due time.Time) event {
	sent := time.Now()
	got, err := l.input(ctx, p)
	if err != nil {
		return event{due: due, latency: time.Since(due), err: err}
	}
	return event{due: due, latency: sent.Sub(due) + got.latency, counts: got.counts}
}

// runBeside runs the load at a rate for as long as the work takes.
func (l load) runBeside(ctx context.Context, rate float64, work func() error) (t tally, err error) {
	working, stop := context.WithCancel(ctx)
	var background errgroup.Group
	background.Go(func() (err error) {
		t, err = l.run(ctx, func(yield func(time.Time) bool) {
			for due := range atRandom(phase{rate, partTimeout}) {
				if working.Err() != nil || !yield(due) {
					return
				}
			}
		})
		return err
	})
	err = work()
	stop()
	err = errors.Join(err, background.Wait())
	return t, err
}

// cost is the CPU time of the program and Redis, in microseconds, for each input that counts.
func (t tally) cost() float64 { return t.perInput(t.cpu.total()) }

func (t tally) perInput(d time.Duration) float64 {
	return float64(d.Microseconds()) / float64(t.counted())
}

// rate is the inputs that count, a second. It includes the wait for the last answer.
func (t tally) rate() float64 { return float64(t.counted()) / t.elapsed.Seconds() }

func (t tally) p90() float64 { return t.latency(0.9) }
