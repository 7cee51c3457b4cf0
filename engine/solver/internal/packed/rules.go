package packed

import (
	"math/rand/v2"
	"slices"

	"twenty48/engine"
)

// FourChance is how often the engine's new tile is a 4.
const FourChance = 0.1

// Rules moves the boards of one size.
type Rules struct {
	cells Board
	rows  [1 << rowBits]slidRow
}

// slidRow is what becomes of one row. It scores the same either way.
type slidRow struct {
	left, right uint16
	points      uint32
}

// Move is a board after sliding, before the new tile. If nothing moved, it is the board itself.
type Move struct {
	Slid   Board
	Points uint32
}

// NewRules asks the engine how every row of size 3 or 4 slides.
// Two tiles of 32768 merge into one of 32768, since a cell holds no more.
func NewRules(size int) *Rules {
	rules := &Rules{cells: Pack(size, slices.Repeat([]engine.Tile{1}, size*size))}
	tiles := make([]engine.Tile, size*size)
	for row := range 1 << (size * cellBits) {
		for column := range size {
			tiles[column] = engine.Tile(row>>(column*cellBits)) & LargestTile
		}
		board, err := engine.BoardOfTiles(size, tiles)
		if err != nil {
			panic(err) // only a size that is no size gets here
		}
		left, points := slideTopRow(board, engine.Left)
		right, _ := slideTopRow(board, engine.Right)
		rules.rows[row] = slidRow{left: left, right: right, points: uint32(points)}
	}
	return rules
}

func slideTopRow(board engine.Board, direction engine.Direction) (row uint16, points int) {
	slid, points, _ := board.Move(direction) // fails only for an unknown direction
	for column := range board.Size() {
		row |= uint16(min(slid.At(engine.Cell{Column: column}), LargestTile)) << (column * cellBits)
	}
	return row, points
}

// Moves writes the four moves of a board, in the order of [engine.Directions].
func (r *Rules) Moves(board Board, moves *[4]Move) {
	left, right, across := r.slideRows(board)
	up, down, along := r.slideRows(board.transposed())
	moves[0], moves[1] = Move{left, across}, Move{up.transposed(), along}
	moves[2], moves[3] = Move{down.transposed(), along}, Move{right, across}
}

func (r *Rules) slideRows(board Board) (left, right Board, points uint32) {
	a, b, c, d := r.rows[uint16(board)], r.rows[uint16(board>>16)], r.rows[uint16(board>>32)], r.rows[board>>48]
	left = Board(a.left) | Board(b.left)<<16 | Board(c.left)<<32 | Board(d.left)<<48
	right = Board(a.right) | Board(b.right)<<16 | Board(c.right)<<32 | Board(d.right)<<48
	return left, right, a.points + b.points + c.points + d.points
}

// Empties lists the cells without a tile.
func (r *Rules) Empties(board Board) Cells {
	board |= board >> 2
	return Cells(r.cells &^ (board | board>>1))
}

// Spawn adds a new tile, with the engine's odds, to a board that has room for it.
func (r *Rules) Spawn(slid Board, random *rand.Rand) Board {
	cells := r.Empties(slid)
	for range random.IntN(cells.Count()) {
		cells = cells.Rest()
	}
	tile := engine.Tile(1)
	if random.Float64() < FourChance {
		tile = 2
	}
	return slid.With(cells, tile)
}
