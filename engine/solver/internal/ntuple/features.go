// Package ntuple values a board as a sum of learned weights, one for each pattern of tiles that
// it shows in a few fixed groups of six cells, the tuples.
package ntuple

import "twenty48/engine/solver/internal/packed"

// Size is the one size of board that has a network.
const Size = 4

// Feature names a tuple and the tiles in it. From the top it holds the tuple's number, its four
// stem cells and its two tip cells, at four bits a cell.
//
// Each feature has two weights: its own, and one for its [Stem]. Stems are few and seen often,
// so they learn fast and give a fair guess for a feature that training never met.
type Feature uint32

// Stem is a feature without its two tip cells.
type Stem uint32

const (
	tuples     = 4
	symmetries = 8

	// Stems is the number of different stems.
	Stems = tuples << 16
	// Tips is the number of features that share a stem.
	Tips = 1 << 8
)

// Features are those that one board shows: each tuple in each rotation and reflection.
type Features [symmetries * tuples]Feature

// Stem drops the tip.
func (f Feature) Stem() Stem { return Stem(f / Tips % Stems) }

// Read finds the features of a board. It uses these tuples, where S is a cell of the stem and t one of the tip:
//
//	S S S S    . . . .    S S . .    . S S .
//	t t . .    S S S S    S S . .    . S S .
//	. . . .    t t . .    t t . .    . t t .
//	. . . .    . . . .    . . . .    . . . .
func (f *Features) Read(board packed.Board) {
	var views [symmetries]packed.Board
	board.Symmetries(Size, &views)
	for i, b := range &views {
		f[i] = feature(0, b&0xffff, b>>16&0xff)
		f[i+symmetries] = feature(1, b>>16&0xffff, b>>32&0xff)
		f[i+2*symmetries] = feature(2, b&0xff|b>>8&0xff00, b>>32&0xff)
		f[i+3*symmetries] = feature(3, b>>4&0xff|b>>12&0xff00, b>>36&0xff)
	}
}

func feature(tuple Feature, stem, tip packed.Board) Feature { return tuple<<24 | Feature(stem<<8|tip) }
