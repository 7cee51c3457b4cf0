// Package solver gives hints and reviews. It sees boards, never a seed, so it knows no more about
// the next tile than the player does.
//
// On 3×3 its values are exact. On 4×4 it measures a move's risk by play-outs, which a trained network
// steers. On larger boards it searches a few moves ahead for the end of the game.
//
// It counts work and not time, so a board always gets the same hint and a game the same review.
// Every function is safe for concurrent use and works on the caller's goroutine alone.
package solver

import (
	"errors"
	"slices"

	"twenty48/engine"
)

// ErrStuck is returned for a board on which no move is legal.
var ErrStuck = errors.New("no move is left")

// Choice is a move to make, and why.
type Choice struct {
	Move   engine.Direction
	Reason Reason
	Tile   engine.Tile // that the reason speaks of
}

// Advice is a hint.
type Advice struct {
	Choice
	// Warnings are the other moves that cost much. If the choice leaves the corner, those that keep it are among them.
	Warnings []Warning
}

// Warning is a move to avoid, and what it costs against the hint's own.
type Warning struct {
	Move engine.Direction
	Cost
}

// Hint picks the safe move that best fits the player's corner. On 3×3 only the best moves count as
// safe. The first use of size 3 or 4 loads a file, which takes some tenths of a second.
func Hint(board engine.Board) (Advice, error) {
	if board.Stuck() {
		return Advice{}, ErrStuck
	}
	gauge := gaugeOf(board)
	defer gauge.release()
	home := homeOf(board)
	advice := Advice{Choice: choose(home, gauge)}
	for _, move := range engine.Directions() {
		if move == advice.Move || !board.CanMove(move) {
			continue
		}
		bar := graveCost
		if advice.Reason == LeavesCorner && home.keeps(move) {
			bar = anyCost
		}
		if cost, shown := gauge.compare(move, advice.Move, bar); shown {
			advice.Warnings = append(advice.Warnings, Warning{move, cost})
		}
	}
	return advice, nil
}

func choose(home home, gauge gauge) Choice {
	moves := home.ranking()
	choice := Choice{Move: firstSafe(gauge, home, moves)}
	choice.Reason, choice.Tile = home.reasonFor(choice.Move, moves)
	return choice
}

// firstSafe returns the first of the moves that no other one beats. Giving up the corner takes
// stronger evidence than any other choice, because a person seldom gets it back.
func firstSafe(gauge gauge, home home, moves []engine.Direction) engine.Direction {
	for _, move := range moves {
		beaten := slices.ContainsFunc(moves, func(other engine.Direction) bool {
			if other == move {
				return false
			}
			bar := likelyCost
			if home.keeps(move) && !home.keeps(other) {
				bar = provenCost
			}
			_, shown := gauge.compare(move, other, bar)
			return shown
		})
		if !beaten {
			return move
		}
	}
	return moves[0]
}
