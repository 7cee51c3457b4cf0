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

// widest is as long a name as a card has room for, in digits, which are as wide as most letters.
const widest = "☺12345678901234"

func (g *gallery) boards() {
	moved := gameAt(match.ModeSolo, open4, 6920, engine.Left)
	moved.Game.Moves = 460
	g.board("dealt", gameAt(match.ModeSolo, small, 0), nil)
	for _, direction := range engine.Directions() {
		g.board("moved "+direction.String(), gameAt(match.ModeSolo, ". . . / . 2 . / . . .", 0, direction), nil)
	}
	rival := match.Entry{User: 7, Name: "☺7", Result: match.Result{Score: 7263}}
	g.board("chasing", moved, func(o *report.Outcome) { o.Chase.Next = rival })
	g.board("long names", moved, func(o *report.Outcome) {
		o.Name, o.Match.Game.Score, o.Match.Game.Moves, o.Gained = widest, 26_944, 1460, 128
		o.Chase.Next = match.Entry{User: 7, Name: widest, Result: match.Result{Score: 40_000}}
	})
	g.board("below the best", moved, nil)
	g.board("above the best", moved, func(o *report.Outcome) { o.Best = 0 })
	g.board("server record", moved, func(o *report.Outcome) { o.Chase = match.Chase{Leads: true, RunnerUp: 5000} })
	g.board("reactions", moved, func(o *report.Outcome) { o.View.Controls = match.Reactions })
	for effect := report.Shown; effect <= report.AsksHint; effect++ {
		g.board(fmt.Sprint("effect ", effect), moved, func(o *report.Outcome) { o.Effect, o.Tried, o.Moved, o.Gained = effect, 0, 0, 0 })
	}
	for _, effect := range []report.Effect{report.Typed, report.Forwarded} {
		for _, played := range [][2]int{{1, 4}, {50, 1200}} {
			g.board(fmt.Sprint("effect ", effect, played), moved, func(o *report.Outcome) { o.Effect, o.Tried, o.Moved, o.Gained = effect, 100, played[0], played[1] })
		}
	}
	for _, position := range []string{"2 4 8 16 / 4 8 16 32 / 2 . . . / . . . .", "128 128 . . / . . . . / . . . . / . . . .", "64 . . . / 32 . . . / 16 . . . / 8 . . ."} {
		g.board("no fast-forward", gameAt(match.ModeSolo, position, 0), func(o *report.Outcome) { o.Effect = report.Forwarded })
	}
	for status := match.Practice; status <= match.Delisted; status++ {
		g.board(fmt.Sprint("status ", status), moved, func(o *report.Outcome) { o.Match.Status = status })
	}
	g.board("blocked", gameAt(match.ModeSolo, small, 0), func(o *report.Outcome) { o.Match.Status, o.Blocked = match.Practice, true })
	g.board("of a past week", moved, func(o *report.Outcome) { o.Effect, o.PastWeek = report.Resumed, true })
	won := gameAt(match.ModeSolo, "1024 1024 16 4 / 64 32 8 . / 4 2 . . / . . . .", 18_200, engine.Left)
	won.Game.Moves, won.TopAt = 980, 980
	g.board("just won", won, func(o *report.Outcome) { o.JustWon = true })
	g.board("won", gameAt(match.ModeSolo, "65536 . . . / . . . . / . . . . / . . . .", 20_000), nil)
	g.board("no goal", gameAt(match.ModeSolo, "1024 . . / . . . / . . .", 20_000), nil)

	g.contestBoards(rival)
	g.endings(won)
	g.add("commands", g.Commands())
	g.add("welcome", g.Welcome())
	for audience := range render.ServerAdmin + 1 {
		g.add(fmt.Sprint("quick start ", audience), g.QuickStart(render.Links{}, audience))
	}
}

func (g *gallery) contestBoards(rival match.Entry) {
	for mode := match.ModeSolo; mode <= match.ModeEvent; mode++ {
		g.board("first "+mode.Policy().Name, gameAt(mode, small, 0), func(o *report.Outcome) { o.FirstOfMode = true })
	}
	for _, mode := range []match.Mode{match.ModeDaily, match.ModeDuel, match.ModeEvent} {
		g.board(mode.Policy().Name+" dealt", gameAt(mode, small, 0), nil)
		g.board(mode.Policy().Name, gameAt(mode, small, 940, engine.Left), nil)
		g.board(mode.Policy().Name+" struck off", gameAt(mode, small, 0), func(o *report.Outcome) { o.Match.Status = match.Delisted })
	}
	event := gameAt(match.ModeEvent, open4, 6920, engine.Left)
	event.Cap, event.Game.Moves, event.Revision = 800, 460, uint64(noon.UnixMilli())
	g.board("event chasing", event, func(o *report.Outcome) { o.Chase.Next = rival })
	g.board("event leading", event, func(o *report.Outcome) { o.Chase = match.Chase{Leads: true, RunnerUp: 5000} })
	for end := range match.Cancelled + 1 {
		g.board(fmt.Sprint("event ended ", end), event, func(o *report.Outcome) { o.Match.Status, o.EventEnd, o.PastEvent = match.Overtime, end, true })
	}
}

func (g *gallery) endings(won match.Match) {
	ended := gameAt(match.ModeSolo, ending, 12_000, engine.Left)
	ended.Game.Moves = 812
	g.board("over", ended, func(o *report.Outcome) { o.Name = "" })
	g.board("over with a best", ended, func(o *report.Outcome) { o.Record, o.Rank, o.Players = true, 2, 15 })
	g.board("over with the record", won, func(o *report.Outcome) { o.Match.Abandoned, o.Record, o.Rank, o.Players = true, true, 1, 15 })
	g.board("too long", won, func(o *report.Outcome) { o.Match.Game.Actions, o.Record = engine.MaxActions, true })
	g.board("capped", gameAt(match.ModeEvent, open4, 0, engine.Left), func(o *report.Outcome) { o.Match.Cap, o.EventName = 1, cup.Name })
	for _, mode := range []match.Mode{match.ModeDaily, match.ModeDuel, match.ModeSandbox, match.ModeEvent} {
		g.board(mode.Policy().Name+" over", gameAt(mode, ending, 0, engine.Left), func(o *report.Outcome) { o.Rank, o.Players = 1, 3 })
	}

	daily := gameAt(match.ModeDaily, "8 8 32 / 32 64 128 / 64 128 256", 3000, engine.Left)
	for i, share := range []report.Share{
		{Outcome: report.Outcome{Match: ended}},
		{Outcome: report.Outcome{Match: ended, Record: true}},
		{Outcome: report.Outcome{Match: ended, Record: true, Rank: 1, Players: 15}},
		{Outcome: report.Outcome{Match: won}},
		{Outcome: report.Outcome{Match: daily, Rank: 1, Players: 15}, Open: true},
		{Outcome: report.Outcome{Match: daily, Rank: 1, Players: 15}},
		{Outcome: report.Outcome{Match: daily, Rank: 3, Players: 15}},
		{Outcome: report.Outcome{Match: daily, Rank: 14, Players: 15}, Streak: 6},
		{Outcome: report.Outcome{Match: gameAt(match.ModeEvent, ending, 0, engine.Left), EventName: cup.Name}, Open: true},
	} {
		share.Name = name
		g.add(fmt.Sprint("share ", i, ", theme 1"), g.Share(&share, nil))
	}
}
