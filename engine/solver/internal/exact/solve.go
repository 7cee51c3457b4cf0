package exact

import (
	"math"
	"slices"

	"twenty48/engine/solver/internal/packed"
)

// Solution is the outcome of trying every line of every game.
type Solution struct {
	Table       Table
	Afterstates int     // boards after a slide, up to symmetry
	MeanScore   float64 // of perfect play
}

// Solve works through the whole game, which takes a minute or two and over a gigabyte.
func Solve() Solution {
	s := NewSolver(nil)
	solution := Solution{MeanScore: s.meanScore()}
	solution.Afterstates = len(s.known)
	for board, value := range s.known {
		if layerOf(board).isCheckpoint() {
			solution.Table = append(solution.Table, entryOf(board, uint16(math.Round(value))))
		}
	}
	slices.Sort(solution.Table)
	return solution
}

// meanScore averages over the two opening tiles.
func (s *Solver) meanScore() float64 {
	var empty packed.Board
	empties, sum := s.rules.Empties(empty), 0.0
	for cells := empties; cells != 0; cells = cells.Rest() {
		sum += (1-packed.FourChance)*s.overSpawns(empty.With(cells, 1), 1) + packed.FourChance*s.overSpawns(empty.With(cells, 2), 2)
	}
	return sum / float64(empties.Count())
}
