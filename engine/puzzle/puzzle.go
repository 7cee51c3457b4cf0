// Package puzzle holds the daily puzzles: 4×4 positions in which the next larger tile is to be made
// in a few moves, while no new tiles spawn.
package puzzle

import (
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"twenty48/engine"
)

// boards has one line for each puzzle, in whole weeks: 16 tiles, row by row, each a hexadecimal
// digit. It comes from cmd/puzzles and must never change, since a number stands for its board.
//
//go:embed boards.txt
var boards string

const (
	size       = 4
	lineLength = size*size + 1
)

// movesByWeekday starts on Monday.
var movesByWeekday = [7]int{3, 4, 4, 5, 5, 6, 7}

// firstDay, a Monday, is the date of puzzle 1.
var firstDay = time.Date(2026, time.January, 5, 0, 0, 0, 0, time.UTC)

// Puzzle asks for the Goal tile to be made from the Board within Moves moves.
type Puzzle struct {
	Number int
	Board  engine.Board
	Goal   engine.Tile
	Moves  int
}

// Numbered returns puzzle n, and panics if n is below 1. After ten years the boards repeat, each
// on its own weekday.
func Numbered(n int) Puzzle {
	if n < 1 {
		panic(fmt.Sprintf("puzzle: there is no number %d", n))
	}
	line := boards[(n-1)%(len(boards)/lineLength)*lineLength:]
	var tiles [size * size]engine.Tile
	for i := range tiles {
		tile, _ := strconv.ParseUint(line[i:i+1], 16, 8) // the tests read every line
		tiles[i] = engine.Tile(tile)
	}
	board, _ := engine.BoardOfTiles(size, tiles[:])
	return Puzzle{Number: n, Board: board, Goal: board.Top() + 1, Moves: movesByWeekday[(n-1)%7]}
}

// NumberOn is the number of the puzzle on a time's UTC date. It is below 1 before 5 January 2026.
func NumberOn(date time.Time) int {
	const day = 24 * time.Hour
	return int((date.Truncate(day).Unix()-firstDay.Unix())/int64(day.Seconds())) + 1
}

// Solution is the line that makes the goal. The opposite of its last move works as well.
func (p Puzzle) Solution() []engine.Direction {
	if p.Moves < 1 {
		return nil
	}
	for _, direction := range engine.Directions() {
		after, _, _ := p.Board.Move(direction)
		if after == p.Board {
			continue
		}
		if after.Top() >= p.Goal {
			return []engine.Direction{direction}
		}
		if rest := (Puzzle{Board: after, Goal: p.Goal, Moves: p.Moves - 1}).Solution(); rest != nil {
			return append([]engine.Direction{direction}, rest...)
		}
	}
	return nil
}
