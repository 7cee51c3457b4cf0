package main

import "context"

// latencyTarget bounds the p90 of clicks over the baseline's. At a few milliseconds, latency varies
// far more between runs than CPU time does.
const latencyTarget = 3

// cpuRun is the bot and the baseline at a steady rate.
type cpuRun struct {
	comparison
	peaks
}

func (b *bench) cpu(ctx context.Context) (measurement, error) {
	bot, baseline, err := b.startPair(ctx, theBaseline, setup{})
	if err != nil {
		return nil, err
	}
	var run cpuRun
	if run.comparison, err = compare(ctx, bot, baseline, b.scaled(48), b.steadyTurn()); err != nil {
		return nil, err
	}
	run.peaks, err = peaksOf(bot.bed, baseline.bed)
	return run, err
}

func (run cpuRun) judge(r *report) {
	r.describeBoth(run.comparison, "bot", "baseline")
	bot, baseline := run.subject.total(), run.reference.total()
	r.figure("CPU a move, in the bot and in Redis", "%.0f and %.0f µs", bot.perInput(bot.cpu.program), bot.perInput(bot.cpu.redis))
	r.figure("The same of the baseline", "%.0f and %.0f µs", baseline.perInput(baseline.cpu.program), baseline.perInput(baseline.cpu.redis))
	r.ratioAtMost("CPU a move, over the baseline's", run.comparison, tally.cost, 1.3)
	r.figure("Latency, p50 and p99", "%.1f and %.0f ms", bot.latency(0.5), bot.latency(0.99))
	r.ratioAtMost("p90 of latency, over the baseline's", run.comparison, tally.p90, latencyTarget)
	r.figure("Peak resident memory", string(megabytes), run.botPeak)
	r.fewFailures(run.inputs())
}

// revisionRun is the bot and its build from another revision, at a steady rate.
type revisionRun struct{ comparison }

func (b *bench) otherRevision(ctx context.Context) (measurement, error) {
	if err := b.buildRevision(ctx); err != nil {
		return nil, err
	}
	bot, other, err := b.startPair(ctx, theOtherBot, setup{})
	if err != nil {
		return nil, err
	}
	c, err := compare(ctx, bot, other, b.scaled(40), b.steadyTurn())
	return revisionRun{c}, err
}

func (run revisionRun) judge(r *report) {
	r.describeBoth(run.comparison, "this tree", "the other revision")
	r.noteSpread(run.ratios(tally.cost))
	r.atMost("CPU a move, over the other revision's", "%.3f×", run.ratio(tally.cost), 1.05)
	r.fewFailures(run.inputs())
}
