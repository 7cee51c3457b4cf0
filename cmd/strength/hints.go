package main

import (
	"cmp"
	"context"

	"twenty48/engine/solver"
)

const (
	// casualShare of random moves gives boards as untidy as a person's.
	casualShare = 0.05
	// hintSpacing spreads the boards over the games.
	hintSpacing = 10
)

func measureHints(ctx context.Context, b bench) error {
	for _, size := range b.sizesOr(3, 4, 5, 6, 7, 8) {
		turns, err := b.newPlayer(size, bySolver, casualShare).playTurns(ctx, cmp.Or(b.count, 500)*hintSpacing)
		if err != nil {
			return err
		}
		var wall, cpu sample
		for i := 0; i < len(turns); i += hintSpacing {
			watch := startWatch()
			if _, err := solver.Hint(ctx, turns[i].Before); err != nil {
				return err
			}
			wall, cpu = append(wall, watch.wallMillis()), append(cpu, watch.cpuMillis())
		}
		b.printf("hint %d×%d: %d boards, CPU p50 %.1f ms, p99 %.1f ms, slowest %.1f ms; wall clock p50 %.1f ms, p99 %.1f ms\n",
			size, size, len(cpu), cpu.quantile(0.5), cpu.quantile(0.99), cpu.quantile(1), wall.quantile(0.5), wall.quantile(0.99))
	}
	return nil
}
