package engine

import (
	"errors"
	"fmt"
)

// Direction is the wall that a move slides toward. The zero value is no direction.
type Direction uint8

// The numbers are part of stored logs.
const (
	Left Direction = iota + 1
	Up
	Down
	Right
)

// ErrUnknownDirection is returned for a Direction that is none of the four.
var ErrUnknownDirection = errors.New("unknown direction")

// Directions lists the four directions.
func Directions() [4]Direction { return [...]Direction{Left, Up, Down, Right} }

// String is the direction as a lower-case word.
func (d Direction) String() string {
	if !d.known() {
		return fmt.Sprintf("direction(%d)", uint8(d))
	}
	return [...]string{Left: "left", Up: "up", Down: "down", Right: "right"}[d]
}

func (d Direction) known() bool { return d >= Left && d <= Right }

// line is a row or a column, read from the wall that it slides toward: place 0 has the index wall
// on the board, and each further place is a step away.
type line struct{ wall, step int }

func (l line) index(place int) int { return l.wall + place*l.step }

// lineOf is the nth line of a move. It is all that tells the four directions apart.
func lineOf(size int, direction Direction, n int) line {
	l := line{wall: n * size, step: 1}
	if vertical := direction == Up || direction == Down; vertical {
		l = line{wall: n, step: size}
	}
	if reversed := direction == Right || direction == Down; reversed {
		l = line{wall: l.index(size - 1), step: -l.step}
	}
	return l
}

// lines holds lineOf for every size and direction, so that a move need not branch on its direction.
var lines = func() (table [MaxSize + 1][Right + 1][MaxSize]line) {
	for size := range table {
		for _, direction := range Directions() {
			for n := range size {
				table[size][direction][n] = lineOf(size, direction, n)
			}
		}
	}
	return table
}()

// collapse is the one rule of the game: drop the gaps, then merge equal neighbours from the
// front, each tile at most once. It writes the line to after, where what it does not fill stays empty.
//
// It counts merges as 0 or 1 and only picks between ints, which compiles without branches.
// Branches on the tiles cannot be predicted, and make a move about twice as slow.
func (l line) collapse(before, after *Board) (points int) {
	const gap, none = int(Empty), -1
	to, mergeable := l.wall, none
	for from, end := l.wall, l.index(int(before.size)); from != end; from += l.step {
		tile, merges := int(before.tiles[from]), 0
		if tile == mergeable {
			merges = 1
		}
		to -= merges * l.step // back onto the partner
		after.tiles[to] = Tile(tile + merges)
		points += (2 * merges) << (tile & 63) // the mask spares a check on the shift
		if tile != gap {
			to, mergeable = to+l.step, tile
		}
		if merges == 1 {
			mergeable = none
		}
	}
	return points
}

// Move slides every tile toward a wall and returns the new board with the points gained.
// It spawns nothing. If the result == b, nothing moved.
func (b Board) Move(direction Direction) (after Board, points int, err error) {
	if !direction.known() {
		return b, 0, fmt.Errorf("%w: %d", ErrUnknownDirection, uint8(direction))
	}
	after.size = b.size
	for _, line := range lines[b.size][direction][:b.size] {
		points += line.collapse(&b, &after)
	}
	return after, points, nil
}

// CanMove reports whether a move in that direction would change the board.
func (b Board) CanMove(direction Direction) bool {
	after, _, err := b.Move(direction)
	return err == nil && after != b
}

// Stuck reports whether no move is left.
func (b Board) Stuck() bool {
	for _, direction := range Directions() {
		if b.CanMove(direction) {
			return false
		}
	}
	return true
}

// Slide is the path of one tile during a move. A tile that stays has From == To.
type Slide struct {
	Tile     Tile // before any merge
	From, To Cell
	Merges   bool // true for both tiles of a pair
}

// Slides tells where each tile goes in a move, for animating or describing it.
// It reads the paths off the result of [Board.Move], so it holds no rule of its own.
func (b Board) Slides(direction Direction) ([]Slide, error) {
	after, _, err := b.Move(direction)
	if err != nil {
		return nil, err
	}
	var slides []Slide
	for _, line := range lines[b.size][direction][:b.size] {
		target, arrived := 0, 0
		for place := range b.Size() {
			from, to := line.index(place), line.index(target)
			tile := b.tiles[from]
			if tile == Empty {
				continue
			}
			slides = append(slides, Slide{Tile: tile, From: b.cell(from), To: b.cell(to), Merges: after.tiles[to] != tile})
			if arrived += tile.Value(); arrived == after.tiles[to].Value() {
				target, arrived = target+1, 0
			}
		}
	}
	return slides, nil
}
