package training

import (
	"fmt"
	"math"

	"twenty48/engine/solver/internal/exact"
)

// TableFileName is the name under which the solver looks for the 3×3 table.
const TableFileName = "3x3.gz"

// The known results of solving 3×3. Anything else shows a fault in the rules or the generator.
const (
	knownAfterstates = 31_431_374
	knownMeanScore   = 5468.49
)

// Table is the file of exact 3×3 values, and the figures to check it by.
type Table struct {
	File        []byte
	Afterstates int     // boards after a slide, up to symmetry
	MeanScore   float64 // of perfect play
}

// SolveTable solves 3×3 on the caller's goroutine, in a minute or two. It fails unless it finds the known figures.
func SolveTable() (Table, error) {
	solution := exact.Solve()
	if solution.Afterstates != knownAfterstates || math.Abs(solution.MeanScore-knownMeanScore) > 0.005 {
		return Table{}, fmt.Errorf("found %d afterstates and a mean score of %.4f, not %d and %.2f",
			solution.Afterstates, solution.MeanScore, knownAfterstates, knownMeanScore)
	}
	file, err := solution.Table.Encode()
	return Table{File: file, Afterstates: solution.Afterstates, MeanScore: solution.MeanScore}, err
}
