package render

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"twenty48/engine"
	"twenty48/engine/report"
)

// spokenRows reads a board out for a screen reader.
func (p *Printer) spokenRows(board engine.Board) string {
	lines := make([]string, board.Size())
	for r, values := range board.Rows() {
		words := []string{p.say("spoken.all_empty")}
		if slices.Max(values) > 0 {
			words = make([]string, len(values))
			for c, value := range values {
				if words[c] = strconv.Itoa(value); value == 0 {
					words[c] = p.say("spoken.empty")
				}
			}
		}
		lines[r] = p.fill("spoken.row", places{"Row": p.number(r + 1), "Tiles": strings.Join(words, ", ")})
	}
	return strings.Join(lines, "\n")
}

var spokenQuestions = map[report.Effect]Key{
	report.AsksNew:  "spoken.ask_new",
	report.AsksUndo: "spoken.ask_undo",
	report.AsksHint: "spoken.ask_hint",
}

// spokenEvent says what an input did. It comes before the rows, since it is what has changed.
func (p *Printer) spokenEvent(o *report.Outcome) string {
	game := &o.Match.Game
	var sentences []string
	switch {
	case o.Effect.Asks():
		return p.say(spokenQuestions[o.Effect])
	case o.Effect == report.Undone:
		sentences = append(sentences, p.say("spoken.undone"))
	case o.Effect == report.NothingToUndo:
		sentences = append(sentences, p.say("spoken.nothing_to_undo"))
	case o.Moved > 1:
		sentences = append(sentences, p.count("spoken.played", o.Moved, places{"Points": p.count("count.points", o.Gained, nil)}))
		fallthrough
	case o.Moved > 0:
		sentences = append(sentences, p.spokenTurn(game)...)
	case o.Effect == report.Forwarded:
		sentences = append(sentences, p.say("spoken.nothing_moved"), p.fill("spoken.forward_stop", places{"Reason": p.forwardStop(game.Board)}))
	case o.Tried > 0:
		sentences = append(sentences, p.say("spoken.nothing_moved"))
	case game.Moves == 0:
		sentences = append(sentences, p.say("spoken.no_moves"))
	default:
		sentences = append(sentences, p.count("spoken.after", game.Moves, nil))
	}
	if o.JustWon {
		sentences = append(sentences, p.say("spoken.won"))
	}
	if o.Match.Finished() {
		sentences = append(sentences, p.say("spoken.over"))
	}
	return strings.Join(append(sentences, p.fill("spoken.score", places{"Score": p.number(game.Score)})), " ")
}

func (p *Printer) spokenTurn(game *engine.Game) []string {
	turn := game.Last
	sentences := []string{p.fill("spoken.moved", places{"Direction": p.say(directionNames[turn.Direction])})}
	if merges := p.spokenMerges(turn); merges != "" {
		sentences = append(sentences, p.count("spoken.merged", turn.Points, places{"Merges": merges}))
	}
	if game.NoSpawns {
		return sentences
	}
	return append(sentences, p.fill("spoken.spawn", places{
		"Tile": tileValue(game.Board.At(turn.Spawn)), "Row": p.number(turn.Spawn.Row + 1), "Column": p.number(turn.Spawn.Column + 1),
	}))
}

// spokenMerges groups a move's merges by tile, largest first.
func (p *Printer) spokenMerges(turn engine.Turn) string {
	slides, _ := turn.Before.Slides(turn.Direction) // a turn that was played has a direction
	merging := map[engine.Tile]int{}
	for _, slide := range slides {
		if slide.Merges {
			merging[slide.Tile]++
		}
	}
	var phrases []string
	for _, tile := range slices.Backward(slices.Sorted(maps.Keys(merging))) {
		tiles := places{"Tile": tileValue(tile), "Sum": tileValue(tile + 1)}
		if pairs := merging[tile] / 2; pairs > 1 {
			phrases = append(phrases, p.count("spoken.merges", pairs, tiles))
		} else {
			phrases = append(phrases, p.fill("spoken.merge", tiles))
		}
	}
	return strings.Join(phrases, "; ")
}
