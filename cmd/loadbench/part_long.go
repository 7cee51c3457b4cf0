package main

import (
	"context"
	"fmt"

	"twenty48/engine"
)

func (b *bench) longGames(ctx context.Context) error {
	actions := [2]int{10, b.scaled(100_000)}
	b.heading("long: 8×8 games from action %d and from action %d in turns, at %d clicks a second", actions[0], actions[1], steadyRate)
	bed, err := b.start(ctx, theBot, setup{part: "long", noRewrites: true})
	if err != nil {
		return err
	}
	defer bed.close()
	var loads [2]load
	for i, start := range actions {
		players, current := bed.addPlayers(b.scaled(crowdSize)), playTo(engine.MaxSize, start, careless).record()
		for _, p := range players {
			if err := bed.give(ctx, p, current); err != nil {
				return err
			}
		}
		if err := openBoards(ctx, players); err != nil {
			return err
		}
		loads[i] = load{bed, players, steadyRate, playOn}
	}
	tallies, err := alternate(ctx, loads, b.scaled(10_000))
	if err != nil {
		return err
	}
	for i, start := range actions {
		b.describe(fmt.Sprint("action ", start), "move", &tallies[i])
	}
	b.atMost("CPU per move, long game over short", times, tallies[1].costOver(&tallies[0]), flat)
	b.noFailures(&tallies[0], &tallies[1])
	return nil
}
