package solver

import (
	"fmt"

	"twenty48/engine"
)

// Grade is a verdict on one move.
type Grade uint8

// Grades, from best to worst.
const (
	Best    Grade = iota // the solver's own choice
	Good                 // too close to the best to tell apart
	Weaker               // looks worse, but is no proven mistake
	Mistake              // a large loss that a deeper search confirmed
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

// grade judges a legal move that is not the best. One search alone can be fooled by a board
// that it values badly, so a mistake must show in both.
func (a analysis) grade(move engine.Direction, leastStake float64) Grade {
	deepLoss := a.deepest.loss(move, leastStake)
	switch {
	case deepLoss <= nearTie:
		return Good
	case min(deepLoss, a.shallower.loss(move, leastStake)) >= largeLoss:
		return Mistake
	default:
		return Weaker
	}
}

// loss is what a legal move gives away against the best one, as a share of the position's value.
// A position worth less than leastStake counts as worth that much.
func (v moveValues) loss(move engine.Direction, leastStake float64) float64 {
	stake := max(v.top(), leastStake)
	if stake == 0 {
		return 0
	}
	return (v.top() - v.of(move)) / stake
}
