// Package solver finds good moves and grades played ones. It sees boards, never a seed, so it
// knows no more about the next tile than the player does.
//
// Every function is safe for concurrent use and works on the caller's goroutine alone.
package solver

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"twenty48/engine"
)

// ErrStuck is returned for a board on which no move is legal.
var ErrStuck = errors.New("no move is left")

// Option is a legal move and how it compares with the best one.
type Option struct {
	Direction engine.Direction
	Grade     Grade
	Share     float64 // of the best move's value, from 0 to 1
}

// hintTime cuts a hint short on a busy machine. On an idle one, hintEffort runs out first.
const hintTime = 40 * time.Millisecond

// leastHintStake keeps a few points, on a board that is lost anyway, from counting as a mistake.
const leastHintStake = 100

// Hint lists the legal moves, best first. When time runs out it answers from the deepest search
// that finished, so it has an answer even if ctx has already ended. The first use of size 3 or 4
// loads a network, which takes some tenths of a second and is not cut short.
func Hint(ctx context.Context, board engine.Board) ([]Option, error) {
	if board.Stuck() {
		return nil, ErrStuck
	}
	// Loading a network must not eat the search's time.
	position := positionOf(board)
	ctx, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	return optionsOf(analyse(ctx, position, hintEffort)), nil
}

// QuickMove picks a move with a small fraction of a hint's effort, for playing whole games.
// Unless ctx ends, the same board always gets the same move.
func QuickMove(ctx context.Context, board engine.Board) (engine.Direction, error) {
	if board.Stuck() {
		return 0, ErrStuck
	}
	return analyse(ctx, positionOf(board), quickEffort).deepest.best(), nil
}

func optionsOf(found analysis) []Option {
	options := make([]Option, 0, len(found.deepest))
	for _, move := range engine.Directions() {
		if found.deepest.legal(move) {
			options = append(options, Option{Direction: move, Grade: found.grade(move, leastHintStake), Share: 1 - found.deepest.loss(move, 0)})
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.Share, a.Share) })
	options[0].Grade = Best
	return options
}
