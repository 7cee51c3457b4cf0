package main

import (
	"context"
	"slices"

	"twenty48/cmd/internal/simplayer"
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
		return simplayer.SnakeMove(game.Board, depth), nil
	}
}
