package main

import (
	"context"
	"fmt"
	"strings"

	"twenty48/engine/match"
)

// bytesRun is what one long game takes in Redis, and what a player with a full history does.
type bytesRun struct{ game, regular int }

func (b *bench) storedSize(ctx context.Context) (measurement, error) {
	bed, err := b.start(ctx, theBot, setup{})
	if err != nil {
		return nil, err
	}
	players, plan := bed.addPlayers(1), playTo(match.DefaultSize, b.scaled(1000), lookAhead)
	if err := bed.seat(ctx, players, func(int) []record { return []record{game{opening: plan.opening}.record()} }); err != nil {
		return nil, err
	}
	for i, direction := range plan.moves {
		if got, err := players[0].slide(ctx, direction); err != nil {
			return nil, err
		} else if !got.counts {
			return nil, fmt.Errorf("click %d moved nothing", i+1)
		}
	}
	alone, err := bed.storedBytes(ctx)
	if err != nil {
		return nil, err
	}

	regulars, err := bed.addRegulars(ctx, playersPerServer)
	if err != nil {
		return nil, err
	}
	err = forEach(regulars, func(_ int, p *player) error {
		const clicks = 40 // fills the list of recent inputs
		for range clicks {
			if _, err := playOn(ctx, p); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	together, err := bed.storedBytes(ctx)
	return bytesRun{alone, (together - alone) / len(regulars)}, err
}

func (run bytesRun) judge(r *report) {
	r.atMost("A 1,000-move game, with its player and rankings", "%.0f bytes", float64(run.game), 3000)
	r.figure("A player with a full history", "%d bytes", run.regular)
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
