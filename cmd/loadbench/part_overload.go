package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"twenty48/storage"
)

const (
	// overloadCrowd is enough for the load not to slacken when many wait for an answer.
	overloadCrowd = 1600
	// excess and ease are the rates of the overload and of the calm around it, over what the bot can carry.
	excess, ease = 2, 0.5
	overloadTime = 10 * time.Second
	calmTime     = 4 * time.Second
)

// errand is one kind of input to overload the bot with.
type errand struct {
	name  string
	input input
	// poolSize narrows the way to Redis. With the usual pool, the simulator would run out of
	// processor before the bot ran out of room.
	poolSize int
}

var errands = []errand{
	{"moves", playOn, 1},
	{"/2048 play", func(ctx context.Context, p *player) (result, error) { return p.ask(ctx, "/2048 play") }, 2},
	{"/2048 leaderboard", func(ctx context.Context, p *player) (result, error) {
		reader := *p // the player keeps their board
		return reader.ask(ctx, "/2048 leaderboard")
	}, 2},
}

func (b *bench) overload(ctx context.Context) error {
	b.heading("overload: %d times what the bot can carry, with few connections to a Redis %v away", excess, distance)
	for _, e := range errands {
		if err := b.overloadWith(ctx, e); err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
	}
	return nil
}

func (b *bench) overloadWith(ctx context.Context, e errand) error {
	bed, err := b.start(ctx, theBot, setup{part: "overload", proxied: true, poolSize: e.poolSize, noRewrites: true})
	if err != nil {
		return err
	}
	defer bed.close()
	players, err := bed.addRegulars(ctx, b.scaled(overloadCrowd))
	if err != nil {
		return err
	}
	crowd := load{bed, players, steadyRate, e.input}
	if err := crowd.warmUp(ctx, b.scaled(500)); err != nil {
		return err
	}
	bed.proxy.SetDistance(distance)
	carried, err := crowd.findCapacity(ctx, b.scaled(6))
	if err != nil {
		return err
	}
	var before, rush, after tally
	if err := b.keepUp(ctx, crowd, ease*carried, calmTime/2, &before); err != nil {
		return err
	}
	if err := b.keepUp(ctx, crowd, excess*carried, overloadTime, &rush); err != nil {
		return err
	}
	if err := b.keepUp(ctx, crowd, ease*carried, calmTime, &after); err != nil {
		return err
	}
	stale, err := bed.countStale(ctx, players)
	if err != nil {
		return err
	}

	served, mishandled := rush.timeline.servedEachSecond(), rush.timeline.mishandled()
	_, rushEnded := rush.timeline.span()
	usual := before.timeline.latency(0.99) + 2*distance // a round trip more is chance
	b.note("%s: it carries %.0f a second; served in each second of the overload: %v", e.name, carried, served)
	b.note("  latency of the served: p50 %.0f, p99 %.0f ms; of the refused: p99 %.0f ms",
		inMillis(quantile(rush.latencies, 0.5)), rush.p99(), inMillis(rush.timeline.refused().latency(0.99)))
	b.note("  in the calm after it: %d refused, latency p99 %.0f ms against %.0f before", len(after.timeline.refused()), after.p99(), before.p99())
	b.describeMachine(&rush)
	if len(mishandled) > 0 {
		first := mishandled[0]
		b.note("  first mishandled, after %v: %v", first.latency().Round(time.Millisecond), cmp.Or(first.err, errors.New("it was served late")))
	}
	b.atLeast("served, of what it can carry", percent, 100*rush.timeline.servedRate()/carried, 80)
	b.atMost("inputs neither served nor refused at once", count, float64(len(mishandled)), 0)
	b.atMost("boards that differ from the store", count, float64(stale), 0)
	b.atMost("time until all is normal again", seconds, append(rush.timeline, after.timeline...).normalAfter(rushEnded, usual).Seconds(), 3)
	return nil
}

func (b *bench) keepUp(ctx context.Context, crowd load, rate float64, span time.Duration, t *tally) error {
	crowd.rate = rate
	return crowd.run(ctx, b.scaled(int(rate*span.Seconds())), t)
}

// findCapacity returns the most inputs a second that are served. Its players each act again as soon
// as they are answered, and it doubles their number until that gains little.
func (l load) findCapacity(ctx context.Context, rounds int) (best float64, err error) {
	const firstCrowd, worthwhile = 256, 1.2
	everyone := l.players
	l.rate = math.Inf(1)
	for n := min(firstCrowd, len(everyone)); n <= len(everyone); n *= 2 {
		var t tally
		l.players = everyone[:n]
		if err := l.run(ctx, rounds*n, &t); err != nil {
			return 0, err
		}
		rate := t.timeline.steadyRate()
		if rate == 0 {
			return 0, fmt.Errorf("nothing was served: %w", t.firstFailure)
		}
		if rate < worthwhile*best || len(t.timeline.refused()) > 0 {
			return max(best, rate), nil
		}
		best = rate
	}
	return best, nil
}

// countStale counts the players whose message does not show the moves that are stored. A click that was
// refused and taken all the same would leave one.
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
		if bed.discord.Current(p.message).Field("Moves") != strconv.Itoa(latest.Game.Moves) {
			stale++
		}
	}
	return stale, nil
}
