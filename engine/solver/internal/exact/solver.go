// Package exact knows what perfect play averages from any 3×3 board that a game can reach.
//
// Each move adds a 2 or a 4, so boards fall into layers by the sum of their tiles, and no game
// skips two layers running. A [Table] holds the values of two neighbouring layers in every sixteen,
// the checkpoints. A [Solver] works out the boards between, by trying every line up to the next pair.
package exact

import (
	"sync"

	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

// Size is the one size of board that is solved.
const Size = 3

// layer is half the sum of a board's tiles.
type layer int

// spacing trades the size of the table against the time that a board takes.
const spacing layer = 16

func (l layer) isCheckpoint() bool { return l%spacing < 2 }

func layerOf(board packed.Board) layer {
	sum := 0
	for ; board != 0; board >>= 4 {
		sum += (engine.Tile(board) & packed.LargestTile).Value()
	}
	return layer(sum / 2)
}

// canonical is the same for all rotations and reflections of a board.
func canonical(board packed.Board) packed.Board {
	var views [8]packed.Board
	board.Symmetries(Size, &views)
	return min(views[0], views[1], views[2], views[3], views[4], views[5], views[6], views[7])
}

var rules = sync.OnceValue(func() *packed.Rules { return packed.NewRules(Size) })

// Solver values boards, and remembers its work for the next boards of the same game.
// It is not safe for concurrent use.
type Solver struct {
	table   Table // nil while one is being made
	rules   *packed.Rules
	known   map[packed.Board]float64 // canonical boards after a slide
	stretch layer                    // between which checkpoints those boards lie
	missing bool                     // the search met a board that the table lacks
}

// NewSolver makes a solver that ends its lines at the table's checkpoints.
func NewSolver(table Table) *Solver {
	return &Solver{table: table, rules: rules(), known: map[packed.Board]float64{}}
}

// Values lists the points that each move brings on average, its own included, if perfect play
// follows. They are in the order of [engine.Directions], with 0 for a blocked move, and within half
// a point of the truth. It may report false for a board that no game can reach.
func (s *Solver) Values(board engine.Board) (values [4]float32, ok bool) {
	if board.Size() != Size || board.Top() >= engine.WinningTile {
		return values, false
	}
	start := packed.Pack(Size, board.Tiles())
	at := layerOf(start)
	if s.stretch != at/spacing || s.missing {
		s.stretch, s.missing = at/spacing, false
		clear(s.known)
	}
	var moves [4]packed.Move
	s.rules.Moves(start, &moves)
	for i, move := range moves {
		if move.Slid != start {
			values[i] = float32(float64(move.Points) + s.afterSlide(move.Slid, at))
		}
	}
	return values, !s.missing
}

// afterSlide values a board that waits for its new tile.
func (s *Solver) afterSlide(slid packed.Board, at layer) float64 {
	slid = canonical(slid)
	value, ok := s.known[slid]
	if ok || s.missing {
		return value
	}
	if s.table != nil && at.isCheckpoint() {
		value, ok = s.table.find(slid)
		s.missing = !ok
	} else {
		value = s.overSpawns(slid, at)
	}
	s.known[slid] = value
	return value
}

func (s *Solver) overSpawns(slid packed.Board, at layer) float64 {
	empties := s.rules.Empties(slid)
	var twos, fours float64
	for cells := empties; cells != 0; cells = cells.Rest() {
		twos += s.afterSpawn(slid.With(cells, 1), at+1)
		fours += s.afterSpawn(slid.With(cells, 2), at+2)
	}
	return ((1-packed.FourChance)*twos + packed.FourChance*fours) / float64(empties.Count())
}

func (s *Solver) afterSpawn(board packed.Board, at layer) float64 {
	var moves [4]packed.Move
	s.rules.Moves(board, &moves)
	best := 0.0
	for _, move := range &moves {
		if move.Slid != board {
			best = max(best, float64(move.Points)+s.afterSlide(move.Slid, at))
		}
	}
	return best
}
