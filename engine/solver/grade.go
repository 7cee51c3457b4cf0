package solver

import (
	"fmt"

	"twenty48/engine"
)

// Grade is a verdict on one move.
type Grade uint8

// Grades, from best to worst.
const (
	Best    Grade = iota // the solver's own choice, or on 3×3 any move within a point of it
	Good                 // not shown to lose more than a near-tie
	Weaker               // shown to lose more
	Mistake              // shown to lose much
)

// Losses, as shares of the position's value.
const (
	nearTie   = 0.01
	largeLoss = 0.20
)

// String is the grade as a lower-case word.
func (g Grade) String() string {
	if g > Mistake {
		return fmt.Sprintf("grade(%d)", uint8(g))
	}
	return [...]string{Best: "best", Good: "good", Weaker: "weaker", Mistake: "mistake"}[g]
}

// finding is what a move is shown to lose. It is zero where nothing is shown.
type finding struct {
	loss   float64 // as a share of the position's value
	points float64 // on average
	worth  float64 // the points that the better move brings
	risk   Risk    // zero without play-outs
}

// gradeOf judges a move that is not the best, by the loss that it is known to have.
func gradeOf(loss float64) Grade {
	switch {
	case loss <= nearTie:
		return Good
	case loss < largeLoss:
		return Weaker
	default:
		return Mistake
	}
}

// loss is what a legal move gives away against the best one, as a share of the position's value.
// A position worth less than leastWorth counts as worth that much.
func (v moveValues) loss(move engine.Direction, leastWorth float64) float64 {
	base := max(v.top(), leastWorth)
	if base == 0 {
		return 0
	}
	return (v.top() - v.of(move)) / base
}
