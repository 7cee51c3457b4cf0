package main

import (
	"context"
	"iter"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// steadyRate is the clicks a second at which costs and latencies are measured.
	steadyRate = 1000
	// turn is short, so that both sides of a comparison meet much the same noise.
	turn = 500 * time.Millisecond
	// answerWindow is Discord's. A later answer would have been refused.
	answerWindow = 3 * time.Second
)

// schedule yields, at each moment when a click is due, that moment.
type schedule iter.Seq[time.Time]

// steady makes clicks due at random moments (a Poisson process).
func steady(span time.Duration) schedule {
	return func(yield func(time.Time) bool) {
		due := time.Now()
		for end := due.Add(span); due.Before(end) && yield(due); time.Sleep(time.Until(due)) {
			due = due.Add(time.Duration(rand.ExpFloat64() / steadyRate * float64(time.Second)))
		}
	}
}

// backToBack makes the next click due as soon as a player is free for it.
func backToBack(span time.Duration) schedule {
	return func(yield func(time.Time) bool) {
		now := time.Now()
		for end := now.Add(span); now.Before(end) && yield(now); {
			now = time.Now()
		}
	}
}

// crowd is the players of one bot.
type crowd struct {
	bed     *testbed
	players []*player
}

// addCrowd seats new players in new servers, and has each of them prepare.
func (bed *testbed) addCrowd(size int, prepare func(*player) error) (crowd, error) {
	const playersPerServer, atOnce = 50, 16
	c, channel := crowd{bed: bed}, bed.addChannel()
	var preparing errgroup.Group
	preparing.SetLimit(atOnce)
	for i := range size {
		if i > 0 && i%playersPerServer == 0 {
			channel = bed.addChannel()
		}
		p := bed.addPlayer(channel)
		c.players = append(c.players, p)
		preparing.Go(func() error { return prepare(p) })
	}
	return c, preparing.Wait()
}

// tally is what a crowd's clicks came to.
type tally struct {
	latencies []float64 // of those that were served in time, in milliseconds
	failures  int
	cpu       float64 // microseconds for each that was served
}

// click gives each click to the player who has been idle the longest. Its latency runs from when it
// was due, so a stall anywhere, even here, is charged to every click that it held up.
func (c crowd) click(ctx context.Context, dues schedule) (t tally) {
	idle := make(chan *player, len(c.players))
	for _, p := range c.players {
		idle <- p
	}
	var mu sync.Mutex
	var clicks sync.WaitGroup
	before := c.bed.cpu()
	for due := range dues {
		if ctx.Err() != nil {
			break
		}
		p := <-idle
		clicks.Go(func() {
			err := p.playOn(ctx)
			latency := time.Since(due)
			idle <- p
			mu.Lock()
			defer mu.Unlock()
			if err != nil || latency > answerWindow {
				t.failures++
			} else {
				t.latencies = append(t.latencies, latency.Seconds()*1000)
			}
		})
	}
	clicks.Wait()
	t.cpu = (c.bed.cpu() - before) / float64(len(t.latencies))
	return t
}

// compare judges the CPU of one crowd's clicks over another's, which take turns after a warm-up.
func (b *bench) compare(ctx context.Context, name string, subject, reference crowd, rounds int, target float64) {
	crowds := [2]crowd{subject, reference}
	for _, c := range crowds {
		c.click(ctx, steady(turn))
	}
	var ratios []float64
	var all []tally
	for round := range b.scaled(rounds) {
		var turns [2]tally
		for _, side := range [2]int{round % 2, 1 - round%2} { // neither always goes first
			turns[side] = crowds[side].click(ctx, steady(turn))
		}
		ratios, all = append(ratios, turns[0].cpu/turns[1].cpu), append(all, turns[:]...)
	}
	b.atMost(name, median(ratios), target)
	b.figure("The middle half of %d rounds: %.3f to %.3f", len(ratios), quantile(ratios, 0.25), quantile(ratios, 0.75))
	b.fewFailures(all...)
}

// fewFailures keeps a figure from looking good because clicks were refused. It allows for one short stall.
func (r *report) fewFailures(tallies ...tally) {
	failed, all := 0, 0
	for _, t := range tallies {
		failed, all = failed+t.failures, all+t.failures+len(t.latencies)
	}
	r.atMost("Percent of clicks refused or late", 100*float64(failed)/float64(all), 0.5)
}
