package main

import (
	"context"

	"twenty48/engine"
)

// longRun is moves late in a game, against moves at its start.
type longRun struct{ comparison }

func (b *bench) long(ctx context.Context) (measurement, error) {
	bed, err := b.start(ctx, theBot, setup{})
	if err != nil {
		return nil, err
	}
	var loads [2]load
	for i, actions := range [2]int{b.scaled(100_000), 10} {
		players, current := bed.addPlayers(b.scaled(crowdSize/4)), playTo(engine.MaxSize, actions, randomMove).record()
		if err := bed.seat(ctx, players, func(int) []record { return []record{current} }); err != nil {
			return nil, err
		}
		loads[i] = load{bed: bed, players: players, input: playOn}
	}
	c, err := compare(ctx, loads[0], loads[1], b.scaled(10), b.steadyTurn())
	return longRun{c}, err
}

func (run longRun) judge(r *report) {
	r.describeBoth(run.comparison, "long games", "short games")
	r.ratioAtMost("CPU a move at action 100,000, over action 10", run.comparison, tally.cost, 1.1)
	r.fewFailures(run.inputs())
}
