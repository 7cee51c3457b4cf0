package main

import (
	"cmp"
	"context"

	"twenty48/engine"
	"twenty48/engine/solver"
)

// ladderPlayers are the simulated players that accuracy should tell apart.
var ladderPlayers = []struct {
	name        string
	style       style
	randomShare float64
}{
	{"random", bySolver, 1},
	{"left and down", leftAndDown, 0},
	{"snake, 1 move ahead", snake(1), 0},
	{"snake, 2 moves ahead", snake(2), 0},
	{"snake, 3 moves ahead", snake(3), 0},
	{"heuristic search", byHeuristic, 0},
	{"solver, 30% random", bySolver, 0.3},
	{"solver, 10% random", bySolver, 0.1},
	{"solver, 2% random", bySolver, 0.02},
	{"solver", bySolver, 0},
}

// ladderGames is how many each player plays, by size. A 3×3 game is short, and says less.
var ladderGames = map[int]int{3: 12, 4: 4}

func measureLadder(ctx context.Context, b bench) error {
	for _, size := range b.reviewedSizes() {
		games := cmp.Or(b.count, ladderGames[size])
		var meanScores, meanAccuracies sample
		for _, entry := range ladderPlayers {
			scores, accuracies, err := b.newPlayer(size, entry.style, entry.randomShare).playAndReview(ctx, games)
			if err != nil {
				return err
			}
			meanScores, meanAccuracies = append(meanScores, scores.mean()), append(meanAccuracies, accuracies.mean())
			b.printf("ladder %d×%d: %-21s mean score %6.0f, accuracy %5.1f (%.0f to %.0f)\n", size, size,
				entry.name, scores.mean(), accuracies.mean(), accuracies.quantile(0), accuracies.quantile(1))
		}
		b.printf("ladder %d×%d: rank correlation %.2f over %d players, %d games each\n", size, size,
			rankCorrelation(meanScores, meanAccuracies), len(ladderPlayers), games)
	}
	return nil
}

func (p player) playAndReview(ctx context.Context, games int) (scores, accuracies sample, err error) {
	for range games {
		game, turns, err := p.playGame(ctx, engine.MaxActions)
		if err != nil {
			return nil, nil, err
		}
		report, err := solver.Review(ctx, turns)
		if err != nil {
			return nil, nil, err
		}
		scores, accuracies = append(scores, float64(game.Score)), append(accuracies, report.Accuracy)
	}
	return scores, accuracies, nil
}
