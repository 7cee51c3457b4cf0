package render_test

import (
	"context"
	"fmt"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
)

func (g *gallery) coach() {
	hinted := func(title, board string, advice solver.Advice) {
		outcome := report.Outcome{Match: gameAt(match.ModeSolo, board, 1000), Name: name, Effect: report.Hinted}
		outcome.Match.Status = match.Practice
		g.add(title, g.HintedBoard(&outcome, advice, nil))
	}
	for reason := solver.OnlyMove; reason <= solver.Quiet; reason++ {
		hinted(fmt.Sprint("hint ", reason), middle, solver.Advice{Choice: solver.Choice{Move: engine.Directions()[reason%4], Reason: reason, Tile: 9}})
	}
	leaving := solver.Choice{Move: engine.Down, Reason: solver.LeavesCorner}
	risky := solver.Cost{Risk: 0.43, BetterRisk: 0.04}
	hinted("hint with risks", middle, solver.Advice{Choice: leaving, Warnings: []solver.Warning{{Move: engine.Left, Cost: risky}, {Move: engine.Up, Cost: solver.Cost{Risk: 1}}}})
	hinted("hint with points", small, solver.Advice{Choice: leaving, Warnings: []solver.Warning{{Move: engine.Left, Cost: solver.Cost{Points: 1234}}}})

	for i, choice := range []report.Choice{
		{}, {By: report.ByRecord}, {By: report.ByRecency},
		{By: report.ByRecency, PassedOver: report.PassedOver{OpenDuel: true, Trivial: true, Scratch: true, OtherSize: true, Unreviewable: true}},
		{},
	} {
		m := gameAt(match.ModeSolo, []string{small, "2 4 2 / 8 16 4 / . 2 2", middle, middle, "4 . . / 4 . . / . . 2"}[i], 0)
		recording := report.Recording{Name: name, Choice: choice, LoggedMatch: match.LoggedMatch{Log: must(m.Play([]engine.Direction{engine.Right}))}}
		recording.Match = m
		result := solver.Report{Accuracy: 61.5}
		if m.Size() == 3 {
			result = must(solver.Review(context.Background(), must(m.Game.Turns(recording.Log)), false))
		}
		result.Ending, result.Costliest = solver.Ending(i), nil
		for n := range i % 4 {
			costly := solver.Costly{Move: n + 1, Board: m.Game.Opening, Played: engine.Directions()[n], Cost: risky}
			costly.Better = solver.Choice{Move: engine.Right, Reason: solver.Merges, Tile: 1}
			if m.Size() == 3 {
				costly.Cost = solver.Cost{Points: 1234}
			}
			result.Costliest = append(result.Costliest, costly)
		}
		if i == 3 {
			g.add("a further move", must(g.ReviewedMove(&recording, result.Costliest[1], nil)))
		}
		g.add(fmt.Sprint("review ", i), must(g.Review(&recording, &result, nil)))
		if i == 1 {
			recording.Match.Status, recording.Match.CountedActions = match.Practice, 0
		}
		g.add(fmt.Sprint("replay ", i), must(g.Replay(context.Background(), &recording)))
	}
}
