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

// lane is a row or a column, read so that the wall it slides toward is index 0.
type lane [MaxSize]Tile

// collapse is the one rule of the game: drop the gaps, then merge equal neighbours from the
// front, each tile at most once. What it does not fill stays empty.
func collapse(tiles []Tile, out *lane) (points int) {
	filled := 0
	mergeable := Empty
	for _, tile := range tiles {
		switch tile {
		case Empty:
		case mergeable:
			out[filled-1] = tile + 1
			points += 2 << tile
			mergeable = Empty
		default:
			out[filled] = tile
			filled++
			mergeable = tile
		}
	}
	return points
}

// layout maps a place in a lane to its index on the board.
type layout struct{ first, perLane, perPlace int }

func layoutOf(size int, direction Direction) layout {
	l := layout{perLane: size, perPlace: 1}
	if vertical := direction == Up || direction == Down; vertical {
		l.perLane, l.perPlace = l.perPlace, l.perLane
	}
	if reversed := direction == Right || direction == Down; reversed {
		l.first, l.perPlace = (size-1)*l.perPlace, -l.perPlace
	}
	return l
}

func (l layout) index(lane, place int) int { return l.first + lane*l.perLane + place*l.perPlace }

// Move slides every tile toward a wall and returns the new board with the points gained.
// It spawns nothing. If the result == b, nothing moved.
func (b Board) Move(direction Direction) (after Board, points int, err error) {
	if !direction.known() {
		return b, 0, fmt.Errorf("%w: %d", ErrUnknownDirection, uint8(direction))
	}
	size := int(b.size)
	layout := layoutOf(size, direction)
	after.size = b.size
	for n := range size {
		var in, out lane
		for place := range size {
			in[place] = b.tiles[layout.index(n, place)]
		}
		points += collapse(in[:size], &out)
		for place := range size {
			after.tiles[layout.index(n, place)] = out[place]
		}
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
	layout := layoutOf(b.Size(), direction)
	var slides []Slide
	for n := range b.Size() {
		target, arrived := 0, 0
		for place := range b.Size() {
			from, to := layout.index(n, place), layout.index(n, target)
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
