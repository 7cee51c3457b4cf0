package main

import (
	"cmp"
	"context"

	"twenty48/engine"
)

func measurePlay(ctx context.Context, b bench) error {
	for _, size := range b.sizesOr(3, 4) {
		player := b.newPlayer(size, 0)
		var scores, tops sample
		moves := 0
		watch := startWatch()
		for range cmp.Or(b.count, 200) {
			game, _, err := player.playGame(ctx, engine.MaxActions)
			if err != nil {
				return err
			}
			scores, tops = append(scores, float64(game.Score)), append(tops, float64(game.Board.Top().Value()))
			moves += game.Moves
		}
		b.printf("play %d×%d: %d games, mean score %.0f ± %.0f, median %.0f, %.3f ms of CPU a move\n",
			size, size, len(scores), scores.mean(), scores.standardError(), scores.quantile(0.5), watch.cpuMillis()/float64(moves))
		for tile := tops.quantile(0); tile <= tops.quantile(1); tile *= 2 {
			b.printf("  reaches %.0f in %.1f%%\n", tile, 100*tops.shareFrom(tile))
		}
	}
	return nil
}
