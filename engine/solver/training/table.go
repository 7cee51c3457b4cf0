package training

import (
	"fmt"
	"math"

	"twenty48/engine/solver/internal/exact"
)

// The known results of solving 3×3. Anything else shows a fault in the rules or the generator.
const (
	knownAfterstates = 31_431_374
	knownMeanScore   = 5468.49
)

// SolveTable solves 3×3 on the caller's goroutine, in a minute or two. It returns the table's file,
// and fails unless it finds the known figures.
func SolveTable() ([]byte, error) {
	solution := exact.Solve()
	if solution.Afterstates != knownAfterstates || math.Abs(solution.MeanScore-knownMeanScore) > 0.005 {
		return nil, fmt.Errorf("found %d afterstates and a mean score of %.4f, not %d and %.2f",
			solution.Afterstates, solution.MeanScore, knownAfterstates, knownMeanScore)
	}
	return solution.Table.Encode()
}
