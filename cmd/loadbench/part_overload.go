package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"twenty48/engine/match"
	"twenty48/storage"
)

const (
	// overloadCrowd is enough for the load not to slacken when many wait for an answer.
	overloadCrowd = 1600
	// These multiply the capacity.
	overloadFactor, calmFactor = 2, 0.5
	// maxOffered is the highest rate that is tried. More would overload a machine of two cores, not only Redis.
	maxOffered = 1100
	// promptRefusal is the longest that a refusal may take. It is less than one round trip to Redis.
	promptRefusal = 150 * time.Millisecond
	// leastRefused is the percentage of refusals below which there was no overload to judge.
	leastRefused = 10
	// normalAllowance is the percentage of inputs that may be refused or slow once all is normal.
	normalAllowance = 5
)

// overloadKind is one kind of input to overload the bot with.
type overloadKind struct {
	name  string
	input input
	// poolSize limits the connections to Redis. With the usual pool, the machine would run out of
	// processor before the bot reached its capacity.
	poolSize int
}

var overloadKinds = []overloadKind{
	{"Moves", playOn, 1},
	{"`play`", func(ctx context.Context, p *player) (result, error) { return p.ask(ctx, "/2048 play") }, 2},
	{"`leaderboard`", func(ctx context.Context, p *player) (result, error) {
		reader := *p // the player keeps their board
		return reader.ask(ctx, "/2048 leaderboard")
	}, 2},
}

// overloadRun is a calm, an overload from start until end, and a calm again until finish.
type overloadRun struct {
	kind               string
	capacity           float64
	inputs             tally
	start, end, finish time.Time
	staleBoards        int
}

type overloadRuns []overloadRun

func (b *bench) overload(ctx context.Context) (measurement, error) {
	var runs overloadRuns
	for _, kind := range overloadKinds {
		run, err := b.overloadWith(ctx, kind)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", kind.name, err)
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (b *bench) overloadWith(ctx context.Context, kind overloadKind) (run overloadRun, err error) {
	defer b.stopAll()
	bed, err := b.start(ctx, theBot, setup{proxied: true, poolSize: kind.poolSize})
	if err != nil {
		return run, err
	}
	crowd := load{bed: bed, players: bed.addPlayers(b.scaled(overloadCrowd)), input: kind.input}
	current := playTo(match.DefaultSize, 10, randomMove).record()
	if err := bed.seat(ctx, crowd.players, func(int) []record { return []record{current} }); err != nil {
		return run, err
	}
	bed.proxy.SetDistance(distance)
	run.kind = kind.name
	if run.capacity, err = crowd.capacity(ctx, b.scaledTime(6*time.Second)); err != nil {
		return run, err
	}

	before := phase{calmFactor * run.capacity, b.scaledTime(1500 * time.Millisecond)}
	during := phase{min(overloadFactor*run.capacity, maxOffered), b.scaledTime(5 * time.Second)}
	after := phase{calmFactor * run.capacity, b.scaledTime(4500 * time.Millisecond)}
	run.start = time.Now().Add(before.span)
	run.end = run.start.Add(during.span)
	run.finish = run.end.Add(after.span)
	if run.inputs, err = crowd.run(ctx, atRandom(before, during, after)); err != nil {
		return run, err
	}
	run.staleBoards, err = bed.countStale(ctx, crowd.players)
	return run, err
}

// capacity is the most inputs a second that are served, over any half of the span, while the load
// rises to maxOffered. Refusals neither count nor end the measurement.
func (l load) capacity(ctx context.Context, span time.Duration) (best float64, err error) {
	const steps, firstRate, growth = 12, 200, 1.23
	step, window := span/steps, span/2
	ramp := make([]phase, steps)
	for i := range ramp {
		ramp[i] = phase{min(firstRate*math.Pow(growth, float64(i)), maxOffered), step}
	}
	start := time.Now()
	t, err := l.run(ctx, atRandom(ramp...))
	if err != nil {
		return 0, err
	}
	for from := start; from.Sub(start) < t.elapsed; from = from.Add(step) {
		best = max(best, t.servedRate(from, from.Add(window)))
	}
	if best == 0 {
		return 0, errors.New("nothing was served")
	}
	return best, nil
}

func (runs overloadRuns) judge(r *report) {
	for _, run := range runs {
		run.judge(r)
	}
}

func (run overloadRun) judge(r *report) {
	during := run.inputs.dueBetween(run.start, run.end)
	// The first answers of the overload come a usual latency after its start.
	served := run.inputs.servedRate(run.start.Add(run.usualLatency()), run.end.Add(run.usualLatency()))
	r.describe(run.kind, run.inputs)
	r.note("  in the overload: latency of those served p50 %.0f, p99 %.0f ms", during.latency(0.5), during.latency(0.99))
	if bad := run.inputs.where(mishandled); len(bad) > 0 {
		r.note("first of %d mishandled, after %.0f ms: %v", len(bad), inMillis(bad[0].latency), bad[0].cause())
	}
	r.figure(run.kind+": capacity, and served in the overload", "%.0f and %.0f a second", run.capacity, served)
	r.atLeast(run.kind+": refused in the overload", percent, during.percent(refused), leastRefused)
	r.atLeast(run.kind+": served, over capacity", times, served/run.capacity, 0.8)
	r.atMost(run.kind+": neither served nor refused at once", percent, run.inputs.percent(mishandled), failureAllowance)
	r.atMost(run.kind+": boards that differ from the store", count, float64(run.staleBoards), 0)
	r.atMost(run.kind+": time until all is normal", seconds, run.recovery().Seconds(), 3)
}

func refused(e event) bool { return errors.Is(e.err, errCrowded) }

func mishandled(e event) bool { return e.failed() && (!refused(e) || e.latency > promptRefusal) }

// usualLatency is the p90 of the calm before the overload.
func (run overloadRun) usualLatency() time.Duration {
	return time.Duration(run.inputs.dueBetween(time.Time{}, run.start).latency(0.9) * float64(time.Millisecond))
}

// recovery is how long after the overload the rest of the calm is normal: few of its inputs fail,
// or take a round trip longer than usual.
func (run overloadRun) recovery() time.Duration {
	const step = 100 * time.Millisecond
	slow := run.usualLatency() + roundTrip
	troubled := func(e event) bool { return e.failed() || e.latency > slow }
	from := run.end
	for from.Before(run.finish) && run.inputs.dueBetween(from, run.finish).percent(troubled) > normalAllowance {
		from = from.Add(step)
	}
	return from.Sub(run.end)
}

// countStale counts the players whose message does not show the board that is stored. A click that was
// refused and played all the same would leave one.
func (bed *testbed) countStale(ctx context.Context, players []*player) (stale int, err error) {
	store := storage.New(bed.store.UniversalClient)
	for _, p := range players {
		snapshot, err := store.Load(ctx, p.storedSeat(), storage.Prefetch{}, time.Now())
		if err != nil {
			return 0, err
		}
		games := snapshot.Player.Games
		if len(games) == 0 {
			return 0, errors.New("a player has lost their games")
		}
		latest, err := snapshot.Match(ctx, games[len(games)-1].ID)
		if err != nil {
			return 0, err
		}
		if shown, err := readBoard(bed.discord.Current(p.message).Content); err != nil || shown != latest.Game.Board {
			stale++
		}
	}
	return stale, nil
}
