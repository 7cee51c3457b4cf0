package solver

import (
	"cmp"
	"slices"

	"twenty48/engine"
)

// smallestAnchor is 16, the least top tile for which a corner is worth keeping.
const smallestAnchor engine.Tile = 4

// home is the way that a player is building a board: tiles in falling order along a path that starts
// in a corner, runs along one wall and winds back and forth.
type home struct {
	board   engine.Board
	corner  engine.Cell
	weights []float64 // by cell: 1 in the corner, and falling along the path
}

// homeOf picks, of the eight paths, the one that the board follows best. A corner that holds the top tile comes first.
func homeOf(board engine.Board) home {
	var homes []home
	last := board.Size() - 1
	for _, corner := range []engine.Cell{{}, {Column: last}, {Row: last}, {Row: last, Column: last}} {
		homes = append(homes, newHome(board, corner, false), newHome(board, corner, true))
	}
	return slices.MaxFunc(homes, func(a, b home) int {
		return cmp.Or(cmp.Compare(a.anchor(board), b.anchor(board)), cmp.Compare(a.weight(board), b.weight(board)))
	})
}

func newHome(board engine.Board, corner engine.Cell, byColumns bool) home {
	size, weight := board.Size(), 1.0
	h := home{board: board, corner: corner, weights: make([]float64, size*size)}
	for i := range h.weights {
		down, across := i/size, i%size
		if down%2 == 1 {
			across = size - 1 - across
		}
		if byColumns {
			down, across = across, down
		}
		row, column := max(corner.Row-down, down-corner.Row), max(corner.Column-across, across-corner.Column)
		h.weights[row*size+column] = weight
		weight /= 2
	}
	return h
}

// weight is higher the nearer a board's large tiles are to the start of the path.
func (h home) weight(board engine.Board) float64 {
	sum := 0.0
	for cell, tile := range board.Tiles() {
		sum += h.weights[cell] * float64(tile.Value())
	}
	return sum
}

// anchor is a board's top tile if that is in the corner and worth keeping there, and otherwise empty.
func (h home) anchor(board engine.Board) engine.Tile {
	if top := board.Top(); top >= smallestAnchor && board.At(h.corner) == top {
		return top
	}
	return engine.Empty
}

// keeps reports whether the top tile is in the corner both before and after a move.
func (h home) keeps(move engine.Direction) bool {
	return h.anchor(h.board) != engine.Empty && h.anchor(slide(h.board, move)) != engine.Empty
}

// position searches for the heaviest board. It counts the boards on the way too, or it would put merges off.
func (h home) position() plainPosition {
	return plainPosition{board: h.board, rate: h.weight, onTheWay: 0.3}
}

// ranking lists the legal moves: first those that keep the corner, and then by the weight that they lead to.
func (h home) ranking() []engine.Direction {
	allowed := rankingEffort
	if Exact(h.board.Size()) { // where the ranking only breaks ties
		allowed = quickEffort
	}
	var keeping, others []engine.Direction
	for _, move := range analyse(h.position(), allowed).ranking() {
		if h.keeps(move) {
			keeping = append(keeping, move)
		} else {
			others = append(others, move)
		}
	}
	return append(keeping, others...)
}

// slide is the board after a move, before the new tile.
func slide(board engine.Board, move engine.Direction) engine.Board {
	slid, _, _ := board.Move(move) // fails only for an unknown direction
	return slid
}
