package main

import (
	"cmp"
	"context"

	"twenty48/engine"
)

// progressEvery is the number of games between two lines of progress, as a 4×4 game takes seconds.
const progressEvery = 25

func measurePlay(ctx context.Context, b bench) error {
	for _, size := range b.sizesOr(3, 4) {
		player := b.newPlayer(size, bySolver, 0)
		var scores, tops sample
		moves := 0
		watch := startWatch()
		games := cmp.Or(b.count, 200)
		for range games {
			game, _, err := player.playGame(ctx, engine.MaxActions)
			if err != nil {
				return err
			}
			scores, tops = append(scores, float64(game.Score)), append(tops, float64(game.Board.Top().Value()))
			moves += game.Moves
			if played := len(scores); played%progressEvery == 0 && played < games {
				b.printf("  %d×%d: %d of %d games, mean score %.0f so far\n", size, size, played, games, scores.mean())
			}
		}
		b.printf("play %d×%d: %d games, mean score %.0f ± %.0f, median %.0f, %.3f ms of CPU a move\n",
			size, size, len(scores), scores.mean(), scores.standardError(), scores.quantile(0.5), watch.cpuMillis()/float64(moves))
		for tile := tops.quantile(0); tile <= tops.quantile(1); tile *= 2 {
			b.printf("  reaches %.0f in %.1f%%\n", tile, 100*tops.shareFrom(tile))
		}
	}
	return nil
}
