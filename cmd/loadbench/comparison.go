package main

import (
	"context"
	"runtime"
	"slices"
	"time"
)

const (
	// steadyRate is the clicks a second at which costs and latencies are compared.
	steadyRate = 1000
	// turnTime is short, so that both turns of a round meet much the same noise.
	turnTime = 500 * time.Millisecond
	// warmUpTurns fill pools and caches, and let the heap find its size.
	warmUpTurns = 2
)

// turns are the runs of one side of a comparison, one for each round.
type turns []tally

// comparison holds a subject and its reference, measured in alternating turns.
type comparison struct{ subject, reference turns }

// compare runs two loads in turns, after a warm-up that it leaves out.
func compare(ctx context.Context, subject, reference load, rounds int, turn schedule) (comparison, error) {
	loads, sides := [2]load{subject, reference}, [2]turns{}
	for i := range 2 * (warmUpTurns + rounds) {
		side := (i + 1) / 2 % 2 // 0 1 1 0, so that neither always goes first
		t, err := loads[side].run(ctx, turn)
		if err != nil {
			return comparison{}, err
		}
		sides[side] = append(sides[side], t)
	}
	return comparison{sides[0][warmUpTurns:], sides[1][warmUpTurns:]}, nil
}

// turn is turnTime, or less at a scale that leaves only one round.
func (b *bench) turn() time.Duration { return min(turnTime, b.scaledTime(10*turnTime)) }

func (b *bench) steadyTurn() schedule { return atRandom(phase{steadyRate, b.turn()}) }

// ratios are the subject's figure over the reference's, round by round.
func (c comparison) ratios(figure func(tally) float64) []float64 {
	ratios := make([]float64, len(c.subject))
	for i := range ratios {
		ratios[i] = figure(c.subject[i]) / figure(c.reference[i])
	}
	return ratios
}

// ratio is the median of the rounds. A stall spoils a round or two, and so does not move it.
func (c comparison) ratio(figure func(tally) float64) float64 { return median(c.ratios(figure)) }

// inputs are those of both sides.
func (c comparison) inputs() timeline {
	return slices.Concat(c.subject.total().timeline, c.reference.total().timeline)
}

func (ts turns) total() (sum tally) {
	for _, t := range ts {
		sum.timeline = append(sum.timeline, t.timeline...)
		sum.elapsed += t.elapsed
		sum.cpu.addSpan(cpuTime{}, t.cpu)
	}
	return sum
}

// ratioAtMost judges a comparison, and notes how far its rounds disagree.
func (r *report) ratioAtMost(name string, c comparison, figure func(tally) float64, target float64) {
	r.noteSpread(c.ratios(figure))
	r.atMost(name, times, c.ratio(figure), target)
}

func (r *report) noteSpread(ratios []float64) {
	r.note("the middle half of %d rounds: %.2f× to %.2f×", len(ratios), quantile(ratios, 0.25), quantile(ratios, 0.75))
}

func (r *report) describeBoth(c comparison, subject, reference string) {
	r.describe(subject, c.subject.total())
	r.describe(reference, c.reference.total())
}

// describe also shows whether the run had the cores to itself.
func (r *report) describe(name string, t tally) {
	all := t.elapsed * time.Duration(runtime.NumCPU())
	share := func(d time.Duration) float64 { return 100 * max(0, d.Seconds()) / all.Seconds() }
	r.note("%s: %d inputs at %.0f µs each (program %.0f, Redis %.0f); latency p50 %.1f, p90 %.1f, p99 %.1f ms", name, t.counted(),
		t.cost(), t.perInput(t.cpu.program), t.perInput(t.cpu.redis), t.latency(0.5), t.p90(), t.latency(0.99))
	others := share(all - t.cpu.total() - t.cpu.harness - t.cpu.idle)
	r.note("  of the cores: program and Redis %.0f%%, simulator %.0f%%, idle %.0f%%, anything else %.0f%%",
		share(t.cpu.total()), share(t.cpu.harness), share(t.cpu.idle), others)
	r.othersShares = append(r.othersShares, others)
}
