// Package engine holds the rules of 2048. It knows nothing of Discord, storage or the clock.
//
// A [Board] is a plain comparable value, and [Board.Move] is a pure function over it.
// A [Game] adds spawns and a score: it is a secret [Seed] plus a log of actions, and [Game.Replay]
// rebuilds it exactly.
package engine

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Games come in these sizes. A board alone may be smaller than MinSize.
const (
	MinSize = 3
	MaxSize = 8
)

// Tile is a cell's content as an exponent of two: 1 is the tile 2, 11 is 2048 and 0 is empty.
type Tile uint8

const (
	// Empty is a cell without a tile.
	Empty Tile = 0
	// WinningTile is 2048.
	WinningTile Tile = 11
	// LargestTile is 524288. No game gets further, since MaxActions spawns add up to less than twice that.
	LargestTile Tile = 19

	// largestAccepted leaves room to merge all 64 cells into one without overflowing an int.
	largestAccepted Tile = bits.UintSize - 8
)

// Value is the number on the tile's face, or 0 for an empty cell.
func (t Tile) Value() int {
	if t == Empty {
		return 0
	}
	return 1 << t
}

// Cell is a place on a board, counted from 0 at the top left.
type Cell struct{ Row, Column int }

// Board is a square grid of tiles. Two boards are == when they look the same.
type Board struct {
	size  uint8
	tiles [MaxSize * MaxSize]Tile // row by row, without padding
}

// NewBoard makes a board from rows of face values, where 0 is an empty cell.
func NewBoard(rows [][]int) (Board, error) {
	size := len(rows)
	if err := checkBoardSize(size); err != nil {
		return Board{}, err
	}
	board := Board{size: uint8(size)}
	for r, row := range rows {
		if len(row) != size {
			return Board{}, fmt.Errorf("board is not square: it has %d rows, but row %d has %d cells", size, r+1, len(row))
		}
		for c, value := range row {
			if value == 0 {
				continue
			}
			tile := Tile(bits.TrailingZeros(uint(value)))
			if tile == Empty || tile > largestAccepted || tile.Value() != value {
				return Board{}, fmt.Errorf("row %d, column %d holds %d, which is no tile: use 0 or a power of two from 2 to 2^%d",
					r+1, c+1, value, largestAccepted)
			}
			board.tiles[r*size+c] = tile
		}
	}
	return board, nil
}

// BoardOfTiles makes a board from its tiles, row by row. It is the inverse of [Board.Tiles].
func BoardOfTiles(size int, tiles []Tile) (Board, error) {
	if err := checkBoardSize(size); err != nil {
		return Board{}, err
	}
	if len(tiles) != size*size {
		return Board{}, fmt.Errorf("a board of size %d has %d cells, not %d", size, size*size, len(tiles))
	}
	board := Board{size: uint8(size)}
	copy(board.tiles[:], tiles)
	if top := board.Top(); top > largestAccepted {
		return Board{}, fmt.Errorf("2^%d is too large for a tile", top)
	}
	return board, nil
}

// ParseBoard reads the notation of [Board.String]: "2 2 . / . 4 . / . . 8".
func ParseBoard(text string) (Board, error) {
	var rows [][]int
	for line := range strings.SplitSeq(text, "/") {
		var row []int
		for field := range strings.FieldsSeq(line) {
			value, err := strconv.Atoi(field)
			if err != nil && field != "." {
				return Board{}, fmt.Errorf("%q is neither a number nor a dot", field)
			}
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	return NewBoard(rows)
}

func checkBoardSize(size int) error {
	if size < 1 || size > MaxSize {
		return fmt.Errorf("a board has 1 to %d rows, not %d", MaxSize, size)
	}
	return nil
}

// Size is the number of rows, and of columns.
func (b Board) Size() int { return int(b.size) }

// At is the tile in a cell of the board.
func (b Board) At(cell Cell) Tile { return b.tiles[cell.Row*b.Size()+cell.Column] }

// Tiles returns a copy of the tiles, row by row.
func (b Board) Tiles() []Tile { return b.used() }

// Rows returns the face values, where 0 is an empty cell.
func (b Board) Rows() [][]int {
	rows := make([][]int, b.size)
	for r := range rows {
		rows[r] = make([]int, b.size)
		for c := range rows[r] {
			rows[r][c] = b.At(Cell{r, c}).Value()
		}
	}
	return rows
}

// Top is the largest tile.
func (b Board) Top() Tile {
	top := Empty
	for _, tile := range b.used() {
		top = max(top, tile)
	}
	return top
}

// Empties counts the cells without a tile.
func (b Board) Empties() int {
	count := 0
	for _, tile := range b.used() {
		if tile == Empty {
			count++
		}
	}
	return count
}

// String writes rows from the top, split by slashes, with a dot for an empty cell.
func (b Board) String() string {
	var words []string
	for i, tile := range b.used() {
		if i > 0 && i%b.Size() == 0 {
			words = append(words, "/")
		}
		if tile == Empty {
			words = append(words, ".")
		} else {
			words = append(words, strconv.Itoa(tile.Value()))
		}
	}
	return strings.Join(words, " ")
}

func (b *Board) used() []Tile { return b.tiles[:b.size*b.size] }

func (b *Board) cell(index int) Cell { return Cell{index / int(b.size), index % int(b.size)} }
