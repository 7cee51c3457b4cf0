package solver

import (
	"slices"

	"twenty48/engine"
)

// Reason is a fact about a hint's move that a player can check on the board.
type Reason uint8

// The reasons. "The tile" is [Choice.Tile].
const (
	OnlyMove     Reason = iota + 1 // no other move is legal
	LeavesCorner                   // it takes the top tile out of its corner, as staying costs too much
	LosesCorner                    // every legal move takes the top tile out of its corner
	TakesCorner                    // it puts the top tile in a corner
	KeepsCorner                    // it leaves the top tile in its corner
	Merges                         // it merges two of the tile
	SetsUp                         // it puts two of the tile side by side
	HoldsTop                       // it leaves the top tile where it is, which is no corner
	Quiet                          // none of the above holds
)

// reasonFor picks the most telling fact about one of the legal moves, which are in the order of [home.ranking].
func (h home) reasonFor(move engine.Direction, legal []engine.Direction) (Reason, engine.Tile) {
	top, slid := h.board.Top(), slide(h.board, move)
	anchored := h.anchor(h.board) != engine.Empty
	merged, paired := largestMerge(h.board, move), largestNewPair(h.board, slid)
	switch {
	case len(legal) == 1:
		return OnlyMove, top
	case anchored && slid.At(h.corner) < top && h.keeps(legal[0]):
		return LeavesCorner, top
	case anchored && slid.At(h.corner) < top && slid.Top() == top:
		return LosesCorner, top
	case !anchored && h.anchor(slid) != engine.Empty:
		return TakesCorner, slid.Top()
	case merged == top:
		return Merges, top
	case h.keeps(move) && max(merged, paired) < h.notableTile(legal):
		return KeepsCorner, top
	case paired != engine.Empty && (paired > merged+1 || merged == engine.Empty || slid.Empties() == 1): // a full board needs its pair
		return SetsUp, paired
	case merged != engine.Empty:
		return Merges, merged
	case slices.Index(slid.Tiles(), top) == slices.Index(h.board.Tiles(), top):
		return HoldsTop, top
	default:
		return Quiet, top
	}
}

// notableTile is the least tile whose merge says more than that the corner is kept. The fewer moves keep it, the more that says.
func (h home) notableTile(legal []engine.Direction) engine.Tile {
	switch {
	case !h.keeps(legal[1]):
		return 4 // 16
	case !h.keeps(legal[len(legal)-1]):
		return 2 // 4
	default:
		return 1 // 2
	}
}

// largestMerge is the largest tile of which a move merges two, or empty.
func largestMerge(board engine.Board, move engine.Direction) engine.Tile {
	largest := engine.Empty
	slides, _ := board.Slides(move) // fails only for an unknown direction
	for _, slide := range slides {
		if slide.Merges {
			largest = max(largest, slide.Tile)
		}
	}
	return largest
}

// largestNewPair is the largest tile of which two are side by side after a slide but were not before, or empty.
func largestNewPair(board, slid engine.Board) engine.Tile {
	for tile := slid.Top(); tile > engine.Empty; tile-- {
		if hasPair(slid, tile) && !hasPair(board, tile) {
			return tile
		}
	}
	return engine.Empty
}

func hasPair(board engine.Board, tile engine.Tile) bool {
	size, tiles := board.Size(), board.Tiles()
	for i := range tiles {
		if tiles[i] == tile && (i%size > 0 && tiles[i-1] == tile || i >= size && tiles[i-size] == tile) {
			return true
		}
	}
	return false
}
