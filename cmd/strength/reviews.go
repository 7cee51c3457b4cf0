package main

import (
	"cmp"
	"context"
	"slices"

	"twenty48/engine"
	"twenty48/engine/solver"
)

func (b bench) reviewedSizes() []int {
	return slices.DeleteFunc(b.sizesOr(3, 4), func(size int) bool { return !solver.CanReview(size) })
}

func measureReviews(ctx context.Context, b bench) error {
	const usualMoves = 1000
	for _, size := range b.reviewedSizes() {
		// No real game of these sizes fills the log, so the same moves are repeated.
		turns, err := b.newPlayer(size, casualShare).playTurns(ctx, usualMoves)
		if err != nil {
			return err
		}
		for _, moves := range []int{usualMoves, 10 * usualMoves, engine.MaxActions} {
			game := slices.Repeat(turns, moves/usualMoves)
			watch := startWatch()
			if _, err := solver.Review(ctx, game); err != nil {
				return err
			}
			b.printf("review %d×%d: %d moves, CPU %.0f ms; wall clock %.0f ms\n", size, size, moves, watch.cpuMillis(), watch.wallMillis())
		}
	}
	return nil
}

func measureLadder(ctx context.Context, b bench) error {
	for _, size := range b.reviewedSizes() {
		for _, randomShare := range []float64{0, 0.05, 0.2, 1} {
			player := b.newPlayer(size, randomShare)
			var scores, accuracies sample
			for range cmp.Or(b.count, 10) {
				game, turns, err := player.playGame(ctx, engine.MaxActions)
				if err != nil {
					return err
				}
				report, err := solver.Review(ctx, turns)
				if err != nil {
					return err
				}
				scores, accuracies = append(scores, float64(game.Score)), append(accuracies, report.Accuracy)
			}
			b.printf("ladder %d×%d: %3.0f%% random moves, accuracy %.1f (%.1f to %.1f), mean score %.0f\n", size, size,
				100*randomShare, accuracies.mean(), accuracies.quantile(0), accuracies.quantile(1), scores.mean())
		}
	}
	return nil
}
