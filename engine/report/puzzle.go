package report

import (
	"time"

	"twenty48/engine/match"
)

// Puzzle is a player's tries and result at a puzzle.
type Puzzle struct {
	match.PuzzleMark
	Number int
	Streak int       // as it stood on the puzzle's day; 0 if it was not solved in time
	Next   time.Time // when a new puzzle comes
	Name   string
	Theme  match.Theme
}

// NoPuzzleReason is why a player cannot have the puzzle that they asked for.
type NoPuzzleReason uint8

// The reasons.
const (
	NotOutYet NoPuzzleReason = iota
	NoneLeft                 // every earlier puzzle is solved or failed
	Forgotten                // they had today's before their data was deleted
)

// NoPuzzle answers a player who has to wait for the next puzzle.
type NoPuzzle struct {
	Why   NoPuzzleReason
	Today int // the number of today's puzzle
	Next  time.Time
}
