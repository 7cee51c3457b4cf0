package simplayer

import "twenty48/engine"

// SnakeMove is the move whose line of so many moves ends in the best [Snake] board, on average over
// the new tiles. At depth 2 it wins about 70% of 4×4 games. A [Player] is less patient, and weaker.
func SnakeMove(board engine.Board, depth int) engine.Direction {
	move, _ := snakeMove(board, depth)
	return move
}

// snakeMove is worth 0 on a stuck board.
func snakeMove(board engine.Board, depth int) (best engine.Direction, worth float64) {
	for _, move := range engine.Directions() {
		slid, _, _ := board.Move(move) // fails only for an unknown direction
		if slid == board {
			continue
		}
		if value := snakeWorth(slid, depth-1); best == 0 || value > worth {
			best, worth = move, value
		}
	}
	return best, worth
}

// snakeWorth values a board that waits for its new tile. Like a person, it expects a 2.
func snakeWorth(slid engine.Board, depth int) float64 {
	if depth == 0 {
		return Snake(slid)
	}
	size, tiles, sum := slid.Size(), slid.Tiles(), 0.0
	empties := float64(slid.Empties())
	for cell, tile := range tiles {
		if tile == engine.Empty {
			tiles[cell] = 1
			board, _ := engine.BoardOfTiles(size, tiles) // the tiles are a board's
			tiles[cell] = engine.Empty
			_, worth := snakeMove(board, depth)
			sum += worth / empties
		}
	}
	return sum
}
