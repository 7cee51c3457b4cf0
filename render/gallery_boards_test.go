package render_test

import (
	"fmt"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

func (g *gallery) board(title string, m match.Match, change func(*report.Outcome)) {
	for _, theme := range []match.Theme{match.Text, match.Spoken} {
		o := report.Outcome{Match: m, Name: name, Best: 20_000, Theme: theme, View: match.View{ID: 4}}
		if m.Game.Moves > 0 {
			o.Effect, o.Tried, o.Moved, o.Gained = report.Moved, 1, 1, m.Game.Last.Points
		}
		if change != nil {
			change(&o)
		}
		g.add(fmt.Sprint(title, ", theme ", theme), g.Board(&o, nil))
	}
}

func (g *gallery) boards() {
	moved, ended := gameAt(match.ModeSolo, open4, 12_000, engine.Left), gameAt(match.ModeSolo, ending, 12_000, engine.Left)
	g.board("dealt", gameAt(match.ModeSolo, small, 0), nil)
	for _, direction := range engine.Directions() {
		g.board("moved "+direction.String(), gameAt(match.ModeSolo, ". . . / . 2 . / . . .", 0, direction), nil)
	}
	g.board("merged", moved, nil)
	for effect := report.Shown; effect <= report.AsksHint; effect++ {
		g.board(fmt.Sprint("effect ", effect), moved, func(o *report.Outcome) { o.Effect, o.Tried, o.Moved = effect, 0, 0 })
	}
	g.board("resumed unmoved", gameAt(match.ModeSolo, small, 0), func(o *report.Outcome) { o.Effect = report.Resumed })
	g.board("resumed without points", gameAt(match.ModeSolo, small, 0, engine.Down), func(o *report.Outcome) { o.Effect = report.Resumed })
	for _, effect := range []report.Effect{report.Typed, report.Forwarded} {
		for _, played := range [][2]int{{1, 0}, {2, 0}, {1, 4}, {50, 1200}} {
			g.board(fmt.Sprint("effect ", effect, played), moved, func(o *report.Outcome) { o.Effect, o.Tried, o.Moved, o.Gained = effect, 100, played[0], played[1] })
		}
	}
	for status := match.Practice; status <= match.Delisted; status++ {
		g.board(fmt.Sprint("status ", status), moved, func(o *report.Outcome) { o.Match.Status = status })
	}
	g.board("blocked", moved, func(o *report.Outcome) { o.Match.Status, o.Blocked = match.Practice, true })
	for _, position := range []string{"2 4 8 16 / 4 8 16 32 / 2 . . . / . . . .", "128 128 . . / . . . . / . . . . / . . . .", "64 . . . / 32 . . . / 16 . . . / 8 . . ."} {
		g.board("no fast-forward", gameAt(match.ModeSolo, position, 0), func(o *report.Outcome) { o.Effect = report.Forwarded })
	}
	for mode := match.ModeSolo; mode <= match.ModeEvent; mode++ {
		g.board("first "+mode.Policy().Name, gameAt(mode, small, 0), func(o *report.Outcome) { o.FirstOfMode = true })
	}
	g.board("just won", moved, func(o *report.Outcome) { o.JustWon = true })
	g.board("won", gameAt(match.ModeSolo, "65536 . . . / . . . . / . . . . / . . . .", 0), nil)
	g.board("no goal", gameAt(match.ModeSolo, "1024 . . / . . . / . . .", 0), nil)
	g.board("over", ended, func(o *report.Outcome) { o.Name = "" })
	g.board("won and over", ended, func(o *report.Outcome) { o.JustWon, o.Record = true, true })
	g.board("over after a win", ended, func(o *report.Outcome) { o.Match.Won, o.Record, o.Rank, o.Players = true, true, 2, 1500 })
	g.board("abandoned", moved, func(o *report.Outcome) { o.Match.Abandoned, o.Rank, o.Players = true, 2, 1500 })
	g.board("too long", moved, func(o *report.Outcome) { o.Match.Game.Actions = engine.MaxActions })
	for _, mode := range []match.Mode{match.ModeDaily, match.ModeDuel, match.ModeSandbox, match.ModeEvent} {
		g.board(mode.Policy().Name, gameAt(mode, small, 0), nil)
		g.board(mode.Policy().Name+" over", gameAt(mode, ending, 0, engine.Left), func(o *report.Outcome) { o.Rank, o.Players = 1, 3 })
	}
	g.board("struck off", gameAt(match.ModeDaily, small, 0), func(o *report.Outcome) { o.Match.Status = match.Delisted })
	g.board("of a past week", moved, func(o *report.Outcome) { o.Effect, o.PastWeek = report.Resumed, true })
	g.board("called off", gameAt(match.ModeDuel, small, 0), func(o *report.Outcome) { o.Match.Status = match.Delisted })
	for _, limit := range []int{1, 2, 5000} {
		g.board(fmt.Sprint("cap ", limit), gameAt(match.ModeEvent, open4, 0, engine.Left), func(o *report.Outcome) { o.Match.Cap, o.EventName = limit, cup.Name })
	}
	g.add("welcome", g.Welcome())
	for audience := range render.ServerAdmin + 1 {
		g.add(fmt.Sprint("quick start ", audience), g.QuickStart(render.Links{}, audience))
	}
}
