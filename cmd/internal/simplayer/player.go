// Package simplayer simulates people who play 2048, for tests and measurements. Unlike the solver,
// these players think only a few moves ahead, and make mistakes.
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
	Careful   bool    // whether the player considers where the next tile may spawn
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
	direction, _ := p.best(board)
	return direction
}

// best finds the move that starts the best line, or 0 on a stuck board. A line is rated by all of
// its boards, so that a good move is not put off.
func (p Player) best(board engine.Board) (best engine.Direction, bestRating float64) {
	bestRating = math.Inf(-1)
	for _, direction := range engine.Directions() {
		after, _, _ := board.Move(direction)
		if after == board {
			continue
		}
		rating := p.Style(after)
		if p.Lookahead > 1 {
			rating += p.rateRestOfLine(after)
		}
		if rating > bestRating {
			best, bestRating = direction, rating
		}
	}
	return best, bestRating
}

// rateRestOfLine rates the moves after the first. A careful player averages them over each cell in
// which a 2 may spawn, and counts a lost game as 0.
func (p Player) rateRestOfLine(board engine.Board) float64 {
	rest := Player{Style: p.Style, Lookahead: p.Lookahead - 1}
	if !p.Careful {
		_, rating := rest.best(board) // a move leaves an empty cell, so the board is not stuck
		return rating
	}
	sum, tiles := 0.0, board.Tiles()
	for cell, tile := range tiles {
		if tile != engine.Empty {
			continue
		}
		tiles[cell] = 1
		spawned, _ := engine.BoardOfTiles(board.Size(), tiles)
		tiles[cell] = engine.Empty
		if direction, rating := rest.best(spawned); direction != 0 {
			sum += rating
		}
	}
	return sum / float64(board.Empties())
}
