// Package packed holds a 3×3 or 4×4 board in 64 bits and moves it by table look-up.
// The tables are filled by the engine, so the package has no rule of its own.
package packed

import (
	"math/bits"

	"twenty48/engine"
)

// Board has four bits a cell and 16 a row, with the top left cell lowest.
// A 3×3 board leaves the last row and column zero.
type Board uint64

// LargestTile is 32768, the most that four bits hold.
const LargestTile engine.Tile = 15

const (
	cellBits = 4
	rowBits  = 16
)

// Pack converts the tiles of a board, row by row. None may be above [LargestTile].
func Pack(size int, tiles []engine.Tile) Board {
	var board Board
	for row := range size {
		for column, tile := range tiles[row*size : (row+1)*size] {
			board |= Board(tile) << (row*rowBits + column*cellBits)
		}
	}
	return board
}

// Cells is a set of cells: the lowest bit of each.
type Cells uint64

// Count is the size of the set.
func (c Cells) Count() int { return bits.OnesCount64(uint64(c)) }

// Rest is the set without its first cell.
func (c Cells) Rest() Cells { return c & (c - 1) }

// With puts a tile into the first of some empty cells.
func (b Board) With(cells Cells, tile engine.Tile) Board { return b | Board(cells&-cells)*Board(tile) }

func (b Board) transposed() Board {
	swap := (b ^ b>>12) & 0x0000_f0f0_0000_f0f0
	b ^= swap | swap<<12
	swap = (b ^ b>>24) & 0x0000_0000_ff00_ff00
	return b ^ (swap | swap<<24)
}

func (b Board) mirrored() Board {
	b = b&0x0f0f_0f0f_0f0f_0f0f<<4 | b>>4&0x0f0f_0f0f_0f0f_0f0f
	return b&0x00ff_00ff_00ff_00ff<<8 | b>>8&0x00ff_00ff_00ff_00ff
}

func (b Board) upsideDown() Board {
	b = b<<32 | b>>32
	return b&0x0000_ffff_0000_ffff<<16 | b>>16&0x0000_ffff_0000_ffff
}

// Symmetries writes the eight rotations and reflections of a board of that size.
func (b Board) Symmetries(size int, views *[8]Board) {
	// Reflecting a 3×3 board brings its unused column or row to the front.
	unused := uint(4-size) & 1
	for i, view := range [...]Board{b, b.transposed()} {
		mirrored := view.mirrored() >> (unused * cellBits)
		views[4*i], views[4*i+1] = view, mirrored
		views[4*i+2], views[4*i+3] = view.upsideDown()>>(unused*rowBits), mirrored.upsideDown()>>(unused*rowBits)
	}
}
