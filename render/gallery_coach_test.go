package render_test

import (
	"context"
	"fmt"
	"strings"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
)

func (g *gallery) coach() {
	for i, m := range []match.Match{gameAt(match.ModeSolo, small, 1000), gameAt(match.ModeSandbox, open4, 0), gameAt(match.ModeSolo, strings.Repeat("2 . . . . / ", 4)+"2 . . . .", 0)} {
		options := []solver.Option{{Direction: engine.Directions()[i], Exact: i == 0}}
		g.add(fmt.Sprint("only move ", i), g.Hint(&m, options))
		for grade := solver.Best; grade <= solver.Mistake; grade++ {
			options = append(options, solver.Option{Direction: engine.Directions()[grade], Grade: grade, Exact: i == 0, Points: float64(grade * grade), Share: 0.9})
		}
		g.add(fmt.Sprint("hint ", i), g.Hint(&m, options))
		if m.Size() == 4 {
			options[3].Risk, options[4].Risk = solver.Risk{Played: 0.125, Better: 0.03}, solver.Risk{Played: 0.9, Better: 0.03}
			g.add("hint with risks", g.Hint(&m, options))
		}
	}
	sealed := gameAt(match.ModeDaily, small, 0)
	for i, choice := range []report.Choice{
		{}, {By: report.ByRecord}, {By: report.ByRecency},
		{By: report.ByRecency, PassedOver: report.PassedOver{Sealed: &sealed, Trivial: true, Scratch: true, OtherSize: true, Unreviewable: true}},
		{},
	} {
		m := gameAt(match.ModeSolo, []string{small, "2 4 2 / 8 16 4 / . 2 2", middle, middle, "4 . . / 4 . . / . . 2"}[i], 0)
		recording := report.Recording{Name: name, Choice: choice, LoggedMatch: match.LoggedMatch{Log: must(m.Play([]engine.Direction{engine.Right}))}}
		recording.Match = m
		result := solver.Report{Accuracy: 61.5, Values: []float64{5000}, Dangers: []solver.Danger{{Move: 1, Risk: 0.43}}}
		if m.Size() == 3 {
			result = must(solver.Review(context.Background(), must(m.Game.Turns(recording.Log))))
		}
		for n := range i % 4 {
			result.Costliest = append(result.Costliest[:n], solver.Costly{
				Move: 1, Board: m.Game.Opening, Played: engine.Directions()[n], Better: engine.Right,
				Grade: solver.Weaker + solver.Grade(n%2), Points: 1234, Hopeless: n == 2,
				Risk: []solver.Risk{{}, {Played: 0.43, Better: 0.04}, {Played: 1, Better: 1}}[n],
			})
		}
		g.add(fmt.Sprint("review ", i), must(g.Review(&recording, &result, nil)))
		if i == 1 {
			recording.Match.Status, recording.Match.CountedActions = match.Practice, 0
		}
		g.add(fmt.Sprint("replay ", i), must(g.Replay(context.Background(), &recording)))
	}
}
