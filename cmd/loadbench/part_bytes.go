package main

import (
	"context"
	"fmt"
	"strings"

	"twenty48/engine/match"
)

func (b *bench) gameBytes(ctx context.Context) error {
	moves := b.scaled(1000)
	b.heading("bytes: one 4×4 game of %d clicks, alone in its server", moves)
	bed, err := b.start(ctx, theBot, setup{part: "bytes"})
	if err != nil {
		return err
	}
	defer bed.close()
	players, plan := bed.addPlayers(1), playTo(match.DefaultSize, moves, clairvoyant)
	p := players[0]
	if err := bed.give(ctx, p, game{opening: plan.opening}.record()); err != nil {
		return err
	}
	if err := openBoards(ctx, players); err != nil {
		return err
	}
	for i, direction := range plan.moves {
		if got, err := p.slide(ctx, direction); err != nil {
			return err
		} else if !got.counts {
			return fmt.Errorf("click %d moved nothing", i+1)
		}
	}
	alone, err := bed.storedBytes(ctx)
	if err != nil {
		return err
	}

	regulars, err := bed.addRegulars(ctx, playersPerServer)
	if err != nil {
		return err
	}
	const clicksEach = 40 // fills the list of recent inputs
	if err := (load{bed, regulars, steadyRate, playOn}).warmUp(ctx, clicksEach*len(regulars)); err != nil {
		return err
	}
	together, err := bed.storedBytes(ctx)
	if err != nil {
		return err
	}
	b.note("a player with %d finished games of about 120 moves and one under way takes %d bytes", match.KeptGames, (together-alone)/len(regulars))
	b.atMost("bytes in Redis, with the player and rankings", count, float64(alone), 3000)
	return nil
}

// storedBytes adds up MEMORY USAGE, which includes Redis's overhead, over every key but the bot's list of servers.
func (bed *testbed) storedBytes(ctx context.Context) (int, error) {
	keys, err := bed.store.Keys(ctx, "*").Result()
	if err != nil {
		return 0, err
	}
	total := 0
	for _, key := range keys {
		if strings.Contains(key, "{servers}") {
			continue
		}
		const everyMember = 0
		size, err := bed.store.MemoryUsage(ctx, key, everyMember).Result()
		if err != nil {
			return 0, err
		}
		total += int(size)
	}
	return total, nil
}
