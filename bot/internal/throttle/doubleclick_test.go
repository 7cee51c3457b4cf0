package throttle

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/render"
)

func messageWith(rows ...[]string) *discordgo.Message {
	var message discordgo.Message
	for _, ids := range rows {
		row := &discordgo.ActionsRow{}
		for _, id := range ids {
			button := &discordgo.Button{CustomID: id}
			if id == "yes" {
				button.Style = discordgo.DangerButton
			}
			row.Components = append(row.Components, button)
		}
		message.Components = append(message.Components, row)
	}
	return &message
}

var arrowIDs, actionIDs = []string{"left", "up", "down", "right"}, []string{"undo", "forward", "hint", "new"}

func TestTheSecondHalfOfADoubleClickIsIgnored(t *testing.T) {
	playing, over := messageWith(arrowIDs, actionIDs), messageWith(arrowIDs, []string{"replay", "new"})
	asking, arrowsOnly := messageWith(arrowIDs, []string{"yes", "keep"}), messageWith(arrowIDs)
	on := func(message *discordgo.Message, verb render.Verb) Click {
		return Click{User: ada, Control: render.Control{Verb: verb, View: 1}, Layout: LayoutOf(message)}
	}
	nextPage := Click{User: ada, Control: render.Control{Verb: render.VerbNext, Owner: ada}}
	play := Click{User: ada, Control: render.Control{Verb: render.VerbPlay}}
	for name, test := range map[string]struct {
		first, second Click
		after, waited time.Duration
		ignored       bool
	}{
		"an answer to a new question":      {on(playing, render.VerbNew), on(asking, render.VerbNewYes), 0, 0, true},
		"the same, after a wait in a lane": {on(playing, render.VerbNew), on(asking, render.VerbNewYes), time.Second, time.Second, true},
		"the same, after a look":           {on(playing, render.VerbNew), on(asking, render.VerbNewYes), doubleClickTime, 0, false},
		"an arrow under a new question":    {on(playing, render.VerbNew), on(asking, render.VerbLeft), 0, 0, true},
		"an arrow ahead of that question":  {on(playing, render.VerbNew), on(playing, render.VerbLeft), 0, 0, false},
		"an arrow after an answer":         {on(asking, render.VerbKeep), on(playing, render.VerbLeft), 0, 0, false},
		"an arrow where a row has gone":    {on(over, render.VerbNew), on(arrowsOnly, render.VerbLeft), 0, 0, true},
		"a button of the next game":        {on(over, render.VerbNew), on(playing, render.VerbForward), 0, 0, true},
		"one answer twice":                 {on(asking, render.VerbUndoYes), on(asking, render.VerbUndoYes), 0, 0, true},
		"two undos":                        {on(playing, render.VerbUndo), on(playing, render.VerbUndo), 0, 0, false},
		"two arrows":                       {on(playing, render.VerbLeft), on(playing, render.VerbLeft), 0, 0, false},
		"two pages of a leaderboard":       {nextPage, nextPage, 0, 0, false},
		"a public Play twice":              {play, play, 0, 0, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := NewLimits(1, time.Now)
			l.NoteClick(test.first)
			time.Sleep(test.after)
			if got := l.IsDoubleClick(test.second, test.waited); got != test.ignored {
				t.Errorf("%s: ignored is %v", name, got)
			}
		})
	}
}

func BenchmarkGuardAMove(b *testing.B) {
	ids := slices.Repeat([]string{"1:left:9do1sj396nf9:9do1sj396nf9:9do1sj396nf9:9do1sj396nf9"}, 4)
	l, message := NewLimits(1, time.Now), messageWith(ids, ids)
	for b.Loop() {
		click := Click{User: ada, Control: render.Control{Verb: render.VerbLeft, View: 1}, Layout: LayoutOf(message)}
		if !l.IsDoubleClick(click, 0) {
			l.NoteClick(click)
		}
	}
}
