package render

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twenty48/engine"
	"twenty48/engine/match"
)

// spokenRows reads a board out for a screen reader.
func spokenRows(board engine.Board) string {
	lines := make([]string, board.Size())
	for r, values := range board.Rows() {
		words := []string{"all empty"}
		if slices.Max(values) > 0 {
			words = make([]string, len(values))
			for c, value := range values {
				if words[c] = strconv.Itoa(value); value == 0 {
					words[c] = "empty"
				}
			}
		}
		lines[r] = fmt.Sprintf("Row %d: %s.", r+1, strings.Join(words, ", "))
	}
	return strings.Join(lines, "\n")
}

var spokenQuestions = map[match.Effect]string{
	match.AsksNew:  "End this game and start anew? A ranked score stays ranked.",
	match.AsksUndo: "Undo, and go on as practice? Your ranked score stops here.",
	match.AsksHint: "Take a hint, and go on as practice? Your ranked score stops here.",
}

// spokenEvent says what an input did. It comes before the rows, since it is what has changed.
func spokenEvent(o *match.Outcome) string {
	game := &o.Match.Game
	var sentences []string
	switch {
	case o.Effect.Asks():
		return spokenQuestions[o.Effect]
	case o.Effect == match.Undone:
		sentences = append(sentences, "Took back a move.")
	case o.Effect == match.NothingToUndo:
		sentences = append(sentences, "No move to take back.")
	case o.Moved > 1:
		sentences = append(sentences, fmt.Sprintf("Played %s for %s. The last one:", counted(o.Moved, "move"), counted(o.Gained, "point")))
		fallthrough
	case o.Moved > 0:
		sentences = append(sentences, spokenTurn(game)...)
	case o.Tried > 0 || o.Effect == match.Forwarded:
		sentences = append(sentences, "Nothing moved.")
	case game.Moves == 0:
		sentences = append(sentences, "No moves yet.")
	default:
		sentences = append(sentences, fmt.Sprintf("The board after %s.", counted(game.Moves, "move")))
	}
	if o.JustWon {
		sentences = append(sentences, "You made 2048!")
	}
	if o.Match.Finished() {
		sentences = append(sentences, "Game over.")
	}
	return strings.Join(append(sentences, "Score "+number(game.Score)+"."), " ")
}

func spokenTurn(game *engine.Game) []string {
	turn := game.Last
	sentences := []string{"Moved " + turn.Direction.String() + "."}
	if merges := spokenMerges(turn); merges != "" {
		sentences = append(sentences, fmt.Sprintf("Merged %s, for %s.", merges, counted(turn.Points, "point")))
	}
	return append(sentences, fmt.Sprintf("New %d at row %d, column %d.",
		game.Board.At(turn.Spawn).Value(), turn.Spawn.Row+1, turn.Spawn.Column+1))
}

// spokenMerges groups a move's merges by tile, largest first.
func spokenMerges(turn engine.Turn) string {
	slides, _ := turn.Before.Slides(turn.Direction) // a turn that was played has a direction
	merging := map[engine.Tile]int{}
	for _, slide := range slides {
		if slide.Merges {
			merging[slide.Tile]++
		}
	}
	var phrases []string
	for _, tile := range slices.Backward(slices.Sorted(maps.Keys(merging))) {
		phrase := fmt.Sprintf("%d and %d into %d", tile.Value(), tile.Value(), (tile + 1).Value())
		if pairs := merging[tile] / 2; pairs > 1 {
			phrase += fmt.Sprintf(" in %d places", pairs)
		}
		phrases = append(phrases, phrase)
	}
	return strings.Join(phrases, "; ")
}
