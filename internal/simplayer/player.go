// Package simplayer simulates people who play 2048, for tests and measurements. Unlike the solver,
// these players think only a few moves ahead, ignore the tiles that will spawn, and make mistakes.
package simplayer

import (
	"math"
	"math/rand/v2"

	"twenty48/engine"
)

// Player is one person's way of playing.
type Player struct {
	Style     Style
	Lookahead int     // moves thought ahead, from 1
	SlipRate  float64 // the share of moves made at random
}

// Move chooses a move that is not blocked. The board must not be stuck.
func (p Player) Move(board engine.Board, random *rand.Rand) engine.Direction {
	if random.Float64() < p.SlipRate {
		for {
			if direction := engine.Directions()[random.IntN(4)]; board.CanMove(direction) {
				return direction
			}
		}
	}
	direction, _ := p.Style.best(board, p.Lookahead)
	return direction
}

// best finds the move that starts the best line of that many moves. A line is rated by all of its
// boards, so that a good move is not put off.
func (s Style) best(board engine.Board, moves int) (best engine.Direction, bestRating float64) {
	bestRating = math.Inf(-1)
	for _, direction := range engine.Directions() {
		after, _, _ := board.Move(direction)
		if after == board {
			continue
		}
		rating := s(after)
		if moves > 1 {
			if next, rest := s.best(after, moves-1); next != 0 {
				rating += rest
			} else {
				rating *= float64(moves)
			}
		}
		if rating > bestRating {
			best, bestRating = direction, rating
		}
	}
	return best, bestRating
}
