package main

import (
	"encoding/binary"
	"slices"

	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
)

// player picks a legal move in a game that is not over.
type player func(engine.Game) engine.Direction

// play plays a new game until it is over or has the goal tile, and also returns its turns.
func (t trial) play(size int, goal engine.Tile, choose player) (engine.Game, []engine.Turn) {
	var seed engine.Seed
	binary.BigEndian.PutUint64(seed[:], t.random.Uint64())
	var turns []engine.Turn
	game := must(engine.NewGame(seed, size))
	for !game.Over() && game.Board.Top() < goal {
		game = must(game.Play(choose(game)))
		turns = append(turns, game.Last)
	}
	return game, turns
}

// must is for calls that fail only on an illegal move or a stuck board, which would be a bug here.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// snake is a corner player who thinks two moves ahead. A patient one judges only the board that the
// second move leaves, and a hasty one both boards.
type snake struct {
	hasty    bool
	slipRate float64 // the share of moves made at random
}

// inCorner has the snake build toward one of the four corners.
func (t trial) inCorner(s snake, corner int) player {
	return func(game engine.Game) engine.Direction {
		if t.random.Float64() < s.slipRate {
			return simplayer.Player{SlipRate: 1}.Move(game.Board, t.random)
		}
		// The styles know only the top left corner, so the snake sees the board in a mirror.
		rows, moves := game.Board.Rows(), engine.Directions()
		if corner&1 != 0 {
			for _, row := range rows {
				slices.Reverse(row)
			}
			moves[0], moves[3] = moves[3], moves[0]
		}
		if corner&2 != 0 {
			slices.Reverse(rows)
			moves[1], moves[2] = moves[2], moves[1]
		}
		mirrored := must(engine.NewBoard(rows))
		if s.hasty {
			return moves[simplayer.Player{Style: simplayer.Snake, Lookahead: 2, Careful: true}.Move(mirrored, t.random)-engine.Left]
		}
		return moves[simplayer.SnakeMove(mirrored, 2)-engine.Left]
	}
}
