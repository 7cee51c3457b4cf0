package main

import (
	"context"
	"errors"
	"math"
	"slices"

	"twenty48/cmd/strength/internal/judge"
	"twenty48/engine"
	"twenty48/engine/solver"
)

// momentLength is how close a listed move must be to stand for a blunder, since a review lists one move of a moment.
const momentLength = 8

// casualSnakes take turns to play the games whose reviews are checked.
var casualSnakes = []snake{{false, 0}, {true, 0.02}, {false, 0.05}, {true, 0}, {false, 0.02}}

// measureReviews reviews snakes' whole 4×4 games, and has the judge play on from each listed move and from the
// better one. The judge also looks for blunders by itself. It fails if over one listed move in seven
// is no worse than the better one, or if over one blunder in seven is missed.
func measureReviews(t trial) error {
	j := judge.New(t.random.Uint64())
	var riskErrors sample
	var harmless, blunders, missed int
	endings := map[solver.Ending]int{}
	for i := range t.games {
		game, turns := t.play(4, engine.LargestTile, t.inCorner(casualSnakes[i%len(casualSnakes)], i%4))
		report := must(solver.Review(context.Background(), turns, game.Over()))
		endings[report.Ending]++
		for _, c := range report.Costliest {
			judged := j.Survival(c.Board, c.Better.Move) - j.Survival(c.Board, c.Played)
			riskErrors = append(riskErrors, math.Abs(c.Risk-c.BetterRisk-judged))
			if judged <= 0 {
				harmless++
				t.printf("no worse: %+v\n", c)
			}
		}
		for turn := range turns {
			if !isBlunder(j, turns[turn]) {
				continue
			}
			blunders++
			if !slices.ContainsFunc(report.Costliest, func(c solver.Costly) bool { return max(c.Move-1-turn, turn+1-c.Move) < momentLength }) {
				missed++
				t.printf("not listed: move %d, %v on %v; the review has %+v\n", turn+1, turns[turn].Direction, turns[turn].Before, report.Costliest)
			}
		}
	}
	t.printf("%d games: %d lost by a bad move, %d by a risky one, %d by bad luck and %d by crowding\n",
		t.games, endings[solver.BadMove], endings[solver.RiskyMove], endings[solver.BadLuck], endings[solver.Crowded])
	t.printf("%d moves listed, %d of them no worse; added risk off by %.0f points on average; %d of %d blunders listed\n",
		len(riskErrors), harmless, 100*riskErrors.mean(), blunders-missed, blunders)
	if 7*harmless > len(riskErrors) || 7*missed > blunders {
		return errors.New("over one in seven is wrong")
	}
	return nil
}

// isBlunder reports whether a move loses three quarters of the judge's games, on a board where another
// survives at least half. To save time, it plays on only where a glance suspects the move.
func isBlunder(j *judge.Judge, turn engine.Turn) bool {
	const crowdedEmpties, suspectShare = 2, 0.6
	if turn.Before.Empties() > crowdedEmpties {
		return false
	}
	better, share := j.Glance(turn.Before, turn.Direction)
	if share > suspectShare {
		return false
	}
	survival := j.Survival(turn.Before, better)
	return survival >= 0.5 && j.Survival(turn.Before, turn.Direction) <= survival/4
}
