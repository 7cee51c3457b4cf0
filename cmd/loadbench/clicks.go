package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	regulars  = 250
	keptGames = 20 // a player's history, whose summaries travel with every move
	// saturating is how many clicks in flight keep every core busy.
	saturating = 64
)

func (b *bench) theBot() string { return filepath.Join(b.workDir, "twenty48") }

// startWithRegulars starts a bot whose players each have a full history and a board.
func (b *bench) startWithRegulars(ctx context.Context, program string) (crowd, error) {
	bed, err := b.start(ctx, program)
	if err != nil {
		return crowd{}, err
	}
	return bed.addCrowd(b.scaled(regulars), func(p *player) error {
		for range keptGames {
			if err := errors.Join(p.run(ctx, "/2048 play size:3"), p.finish(ctx)); err != nil {
				return err
			}
		}
		return p.run(ctx, "/2048 play size:4")
	})
}

// clicks measures one bot at the steady rate, at its top rate, and beside hints and reviews.
func (b *bench) clicks(ctx context.Context) error {
	c, err := b.startWithRegulars(ctx, b.theBot())
	if err != nil {
		return err
	}
	span := time.Duration(b.scaled(30)) * turn
	redisBefore := c.bed.redisCPU()
	t := c.click(ctx, steady(span))
	inRedis := (c.bed.redisCPU() - redisBefore) / float64(len(t.latencies))
	b.figure("CPU a click: %.0f µs in the bot, %.0f µs in Redis", t.cpu-inRedis, inRedis)
	b.figure("Latency: p50 %.1f ms, p99 %.1f ms", median(t.latencies), quantile(t.latencies, 0.99))
	b.figure("Peak resident memory: %.0f MB", c.bed.peakMegabytes())
	b.fewFailures(t)
	stored, err := c.bed.storedBytes(ctx)
	if err != nil {
		return err
	}
	b.figure("A player with a full history: %.0f bytes of Redis", stored/float64(len(c.players)))

	b.topRate(ctx, crowd{c.bed, c.players[:min(saturating, len(c.players))]})
	return b.besideCoach(ctx, c, span/3)
}

// topRate measures how many clicks a second the bot serves, and whether it grows meanwhile.
func (b *bench) topRate(ctx context.Context, c crowd) {
	// The pool of connections to Discord grows to 64, each with a reader and a writer.
	const pooledGoroutines = 2 * 64
	goroutines := c.bed.metric(ctx, "go_goroutines")
	var rates, heaps []float64
	var all []tally
	for range b.scaled(32) {
		began := time.Now()
		t := c.click(ctx, backToBack(turn))
		rates, all = append(rates, float64(len(t.latencies))/time.Since(began).Seconds()), append(all, t)
		heaps = append(heaps, c.bed.metric(ctx, "go_memstats_next_gc_bytes")) // which follows the live heap
	}
	quarter := max(1, len(heaps)/4)
	b.figure("Top rate: %.0f clicks a second", median(rates))
	b.atMost("Heap, last quarter over first", median(heaps[len(heaps)-quarter:])/median(heaps[:quarter]), 1.15)
	time.Sleep(2 * turn)
	b.atMost("Goroutines gained", c.bed.metric(ctx, "go_goroutines")-goroutines, pooledGoroutines)
	b.fewFailures(all...)
}

// besideCoach measures clicks while more hints and reviews are asked for than the bot has workers.
func (b *bench) besideCoach(ctx context.Context, c crowd, span time.Duration) error {
	students, err := c.bed.addCrowd(2*runtime.NumCPU(), func(p *player) error {
		return errors.Join(p.run(ctx, "/2048 play size:4"), p.finish(ctx))
	})
	if err != nil {
		return err
	}
	var asking errgroup.Group
	end := time.Now().Add(span)
	for i, p := range students.players {
		asking.Go(func() error {
			// The undo makes the game practice, so that a hint need not ask first.
			err := errors.Join(p.run(ctx, fmt.Sprint("/2048 play size:", 3+i%6), "/2048 move moves:ldru"), p.click(ctx, "undo"), p.click(ctx, "undo!"))
			for err == nil && time.Now().Before(end) {
				err = p.run(ctx, "/2048 hint", "/2048 review")
			}
			return err
		})
	}
	t := c.click(ctx, steady(span))
	err = asking.Wait()
	b.figure("Beside hints and reviews: p99 %.1f ms, peak resident memory %.0f MB", quantile(t.latencies, 0.99), c.bed.peakMegabytes())
	b.fewFailures(t)
	return err
}

// longGames compares clicks late in a game with clicks at its start. The games are 8×8, since a small
// board ends long before.
func (b *bench) longGames(ctx context.Context) error {
	const players = 6
	bed, err := b.start(ctx, b.theBot())
	if err != nil {
		return err
	}
	after := func(moves int) func(*player) error {
		return func(p *player) error {
			return errors.Join(p.run(ctx, "/2048 play size:8"), p.run(ctx, slices.Repeat([]string{hundredMoves}, moves/100)...))
		}
	}
	long, longErr := bed.addCrowd(players, after(b.scaled(100_000)))
	short, shortErr := bed.addCrowd(players, after(0))
	if err := errors.Join(longErr, shortErr); err != nil {
		return err
	}
	b.compare(ctx, "CPU a click after 100,000 moves, over that in a new game", long, short, 12, 1.1)
	return nil
}

// otherBuild compares this tree's bot with the program in -against.
func (b *bench) otherBuild(ctx context.Context) error {
	program, err := filepath.Abs(b.against)
	if err != nil {
		return err
	}
	other, err := b.startWithRegulars(ctx, program)
	if err != nil {
		return err
	}
	this, err := b.startWithRegulars(ctx, b.theBot())
	if err != nil {
		return err
	}
	b.compare(ctx, "CPU a click, over the other build's", this, other, 40, 1.05)
	return nil
}

// storedBytes adds up MEMORY USAGE, which includes Redis's overhead, over every key.
func (bed *testbed) storedBytes(ctx context.Context) (float64, error) {
	const script = `local total = 0
for _, key in ipairs(redis.call('KEYS', '*')) do total = total + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) end
return total`
	return bed.store.Eval(ctx, script, nil).Float64()
}
