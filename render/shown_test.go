package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// The file is what the last release with fields on its card drew for move 1,234, in each language,
// with and without embeds. Such boards stay in channels for ever, so never make it again.
func TestTheMovesAreReadOffBoardsOfEarlierReleases(t *testing.T) {
	boards := 0
	for line := range bytes.Lines(expect.Must(os.ReadFile("testdata/boards-with-fields.jsonl"))(t)) {
		var posted discordgo.Message
		if err := json.Unmarshal(line, &posted); err != nil {
			t.Fatal(err)
		}
		moves, _ := render.ShownMoves(&posted)
		expect.Equal(t, string(line), moves, 1234)
		boards++
	}
	expect.Equal(t, "boards", boards, 18)
}

func TestTheMovesAreReadOffEveryKindOfBoard(t *testing.T) {
	changes := map[string]func(*report.Outcome){
		"running":    func(*report.Outcome) {},
		"capped":     func(o *report.Outcome) { o.Match.Mode, o.Match.Cap = match.ModeEvent, 2000 },
		"asking":     func(o *report.Outcome) { o.Effect = report.AsksNew },
		"finished":   func(o *report.Outcome) { o.Match.Abandoned, o.Record, o.Rank, o.Players = true, true, 2, 9 },
		"spoken":     func(o *report.Outcome) { o.Theme = match.Spoken },
		"a sly name": func(o *report.Outcome) { o.Name = ">>> 7 · 8/9" },
		"a rival":    func(o *report.Outcome) { o.Chase.Next = match.Entry{User: 7, Name: "1 · 2"} },
	}
	for _, p := range render.Languages() {
		for kind, change := range changes {
			o := report.Outcome{Match: gameAt(match.ModeSolo, open4, 56_780, engine.Left), Gained: 32}
			o.Match.Game.Moves = 1234
			change(&o)
			board := render.WithNotices(p.Board(&o, nil), render.Notice("5 · 6").Message())
			for _, message := range []*render.Message{board, render.WithoutEmbeds(board)} {
				moves, _ := render.ShownMoves(&discordgo.Message{Content: message.Content, Embeds: message.Embeds})
				expect.Equal(t, fmt.Sprint(p.Locale(), ", ", kind, ", embeds: ", len(message.Embeds)), moves, 1234)
			}
		}
	}
}

func TestWithoutEmbedsALargeGridKeepsTheMovesAndLosesTheNote(t *testing.T) {
	o := report.Outcome{Match: gameAt(match.ModeSolo, open4, 0, engine.Left), Name: "Ada"}
	board := render.English().Board(&o, nil)
	board.Content = strings.Repeat("#", 1965)
	bare := render.WithoutEmbeds(board).Content
	moves, _ := render.ShownMoves(&discordgo.Message{Content: bare})
	expect.Equal(t, "moves", moves, 1)
	expect.Equal(t, "lines after the grid", strings.Count(bare, "\n"), 1)
}
