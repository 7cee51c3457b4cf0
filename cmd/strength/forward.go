package main

import "twenty48/engine"

// measureForward compares a patient snake that uses only the arrows with one that fast-forwards whenever
// it can. The inputs of lost games count too. Up to 5×5 the snake often fails to make the goal.
func measureForward(t trial) error {
	for _, row := range []struct {
		size, games int
		goal        engine.Tile
	}{{3, 4 * t.games, 8}, {4, t.games, engine.WinningTile}, {5, t.games/10 + 1, 14}, {8, t.games/100 + 1, 14}} {
		for _, aided := range []bool{false, true} {
			var wins, inputs float64
			for range row.games {
				var queued []engine.Direction
				game, _ := t.play(row.size, row.goal, func(game engine.Game) (move engine.Direction) {
					if len(queued) == 0 {
						inputs++
						if aided {
							queued = game.Forward()
						}
					}
					if len(queued) == 0 {
						return t.inCorner(snake{}, 0)(game)
					}
					move, queued = queued[0], queued[1:]
					return move
				})
				if game.Board.Top() >= row.goal {
					wins++
				}
			}
			t.printf("%d×%[1]d, %d games to %d, fast-forward %t: wins %.1f%%, %.0f inputs a win\n",
				row.size, row.games, row.goal.Value(), aided, 100*wins/float64(row.games), inputs/wins)
		}
	}
	return nil
}
