package report

import "twenty48/engine/match"

// Puzzle is one player's mark for a puzzle, to be shared.
type Puzzle struct {
	match.PuzzleMark
	Number int
	Name   string
	Streak int // as it stood on the puzzle's day; 0 if it was not solved on that day
}
