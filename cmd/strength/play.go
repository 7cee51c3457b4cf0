package main

import (
	"twenty48/engine"
	"twenty48/engine/solver"
)

// measurePlay has the solver play whole 4×4 games by its own moves.
func measurePlay(t trial) error {
	var scores sample
	tops := map[int]int{}
	for range t.games {
		game, _ := t.play(4, engine.LargestTile, func(game engine.Game) engine.Direction { return must(solver.QuickMove(game.Board)) })
		scores = append(scores, float64(game.Score))
		tops[game.Board.Top().Value()]++
	}
	t.printf("%d games: mean score %.0f ± %.0f; games by top tile: %v\n", t.games, scores.mean(), scores.standardError(), tops)
	return nil
}
