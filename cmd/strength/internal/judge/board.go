package judge

import (
	"math"

	"twenty48/engine"
)

const (
	size       = 4
	cells      = size * size
	fourChance = 0.1
)

// board holds a tile's exponent in each four bits, row by row from the lowest.
type board uint64

func pack(position engine.Board) board {
	var b board
	for cell, tile := range position.Tiles() {
		b = b.with(cell, tile)
	}
	return b
}

func (b board) at(cell int) engine.Tile { return engine.Tile(b >> (4 * cell) & 0xf) }

func (b board) with(cell int, tile engine.Tile) board { return b | board(tile&0xf)<<(4*cell) }

func (b board) empties() int {
	count := 0
	for cell := range cells {
		if b.at(cell) == engine.Empty {
			count++
		}
	}
	return count
}

// transposed swaps cells across the diagonal within each 2×2 block, and then the blocks themselves.
func (b board) transposed() board {
	b = b&0xf0f0_0f0f_f0f0_0f0f | b&0x0000_f0f0_0000_f0f0<<12 | b&0x0f0f_0000_0f0f_0000>>12
	return b&0xff00_ff00_00ff_00ff | b&0x0000_0000_ff00_ff00<<24 | b&0x00ff_00ff_0000_0000>>24
}

// row is what the search needs to know about four cells in a line.
type row struct {
	left, right uint16
	comfort     float32
}

func newRow(packed uint16) row {
	tiles := make([]engine.Tile, cells)
	for cell := range size {
		tiles[cell] = board(packed).at(cell)
	}
	position, _ := engine.BoardOfTiles(size, tiles) // four bits hold only valid tiles
	left, _, _ := position.Move(engine.Left)
	right, _, _ := position.Move(engine.Right)
	return row{left: uint16(pack(left)), right: uint16(pack(right)), comfort: float32(lineComfort(tiles[:size]))}
}

// lineComfort rewards empty cells and pairs, and punishes large tiles and lines that both rise and
// fall. The terms and weights are the well-known ones of nneonneo/2048-ai.
func lineComfort(line []engine.Tile) float64 {
	const alive, empty, pair, bulk, disorder = 200_000, 270, 1400, 11, 47
	comfort, previous := float64(alive), engine.Empty
	var rise, fall float64
	for i, tile := range line {
		comfort -= bulk * math.Pow(float64(tile), 3.5)
		if i > 0 {
			step := math.Pow(float64(tile), 4) - math.Pow(float64(line[i-1]), 4)
			rise, fall = rise+max(step, 0), fall+max(-step, 0)
		}
		switch tile {
		case engine.Empty:
			comfort += empty
		case previous:
			comfort += pair
		default:
			previous = tile
		}
	}
	return comfort - disorder*min(rise, fall)
}

// comfort is the rule of thumb. It is at least 1, so that any board is better than a stuck one.
func (j *Judge) comfort(b board) float64 {
	var sum float32
	for shift, columns := 0, b.transposed(); shift < 64; shift += 16 {
		sum += j.rows[uint16(b>>shift)].comfort + j.rows[uint16(columns>>shift)].comfort
	}
	return max(1, float64(sum))
}

// slides is the board after each move, in the order of [engine.Directions].
func (j *Judge) slides(b board) [4]board {
	var left, up, down, right board
	for shift, columns := 0, b.transposed(); shift < 64; shift += 16 {
		across, along := j.rows[uint16(b>>shift)], j.rows[uint16(columns>>shift)]
		left, right = left|board(across.left)<<shift, right|board(across.right)<<shift
		up, down = up|board(along.left)<<shift, down|board(along.right)<<shift
	}
	return [4]board{left, up.transposed(), down.transposed(), right}
}

func (j *Judge) spawn(slid board) board {
	tile := engine.Tile(1)
	if j.random.Float64() < fourChance {
		tile = 2
	}
	for {
		if cell := j.random.IntN(cells); slid.at(cell) == engine.Empty {
			return slid.with(cell, tile)
		}
	}
}
