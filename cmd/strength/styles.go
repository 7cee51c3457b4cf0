package main

import (
	"context"
	"slices"

	"twenty48/engine"
	"twenty48/engine/solver"
)

func bySolver(ctx context.Context, game engine.Game) (engine.Direction, error) {
	return solver.QuickMove(ctx, game.Board)
}

func byHeuristic(ctx context.Context, game engine.Game) (engine.Direction, error) {
	return solver.HeuristicMove(ctx, game.Board)
}

// leftAndDown takes those two in turn, and right or else up only when it must.
func leftAndDown(_ context.Context, game engine.Game) (engine.Direction, error) {
	order := []engine.Direction{engine.Left, engine.Down, engine.Right, engine.Up}
	if game.Last.Direction == engine.Left {
		order[0], order[1] = order[1], order[0]
	}
	return order[slices.IndexFunc(order, game.Board.CanMove)], nil
}

// snake plays as many people are taught to: the largest tile in a corner, and the others in falling
// order along a path that winds through the rows. It looks that many moves ahead.
func snake(depth int) style {
	return func(_ context.Context, game engine.Game) (engine.Direction, error) {
		move, _ := snakeMove(game.Board, depth)
		return move, nil
	}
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
	size, tiles, sum := slid.Size(), slid.Tiles(), 0.0
	if depth == 0 {
		weight := 1.0
		for row := range size {
			for column := range size {
				if row%2 == 1 {
					column = size - 1 - column
				}
				sum += weight * float64(tiles[row*size+column].Value())
				weight /= 2
			}
		}
		return sum
	}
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
