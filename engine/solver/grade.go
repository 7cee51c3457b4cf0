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
	nearTie   = 0.02
	largeLoss = 0.20
)

// String is the grade as a lower-case word.
func (g Grade) String() string {
	if g > Mistake {
		return fmt.Sprintf("grade(%d)", uint8(g))
	}
	return [...]string{Best: "best", Good: "good", Weaker: "weaker", Mistake: "mistake"}[g]
}

// gradeOf grades a move that is not the solver's choice by what it loses in two searches.
// One search alone can be fooled by a position that it values badly, so a mistake takes both.
func gradeOf(deepLoss, shallowLoss float64) Grade {
	switch {
	case deepLoss <= nearTie:
		return Good
	case min(deepLoss, shallowLoss) >= largeLoss:
		return Mistake
	default:
		return Weaker
	}
}

// lossOf is what a legal move gives away against the best one, as a share of what is at stake.
func lossOf(values moveValues, move engine.Direction, stake float64) float64 {
	if stake == 0 {
		return 0
	}
	return (values.top() - values.of(move)) / stake
}
