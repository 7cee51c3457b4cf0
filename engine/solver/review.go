package solver

import (
	"context"
	"fmt"

	"twenty48/engine"
	"twenty48/engine/solver/internal/exact"
	"twenty48/engine/solver/internal/ntuple"
)

// Report says how well a game was played.
type Report struct {
	Accuracy float64 // from 0 to 100
	Ending   Ending
	// Costliest has at most three moves from separate moments. The one that lost the game comes
	// first, if there is one, and otherwise the costliest.
	Costliest []Costly
	// Outlooks holds, on 3×3, the final score that perfect play would average after each move.
	Outlooks []float64

	perfect, givenAway float64 // for the ledger
}

// lostShare of the game's highest value is the least that a position counts as worth. In a
// lost game one move may get 4 more points and another 40, which should not count as a 90% loss.
const lostShare = 0.1

// Exact reports whether the costs on boards of that size are exact points, and no estimates of risk.
func Exact(size int) bool { return size == exact.Size }

// CanReview reports whether [Review] takes games of that size.
func CanReview(size int) bool { return size == exact.Size || size == ntuple.Size }

// Review grades the moves of a game: on 3×3 exactly, and on 4×4 as far as play-outs confirm.
// Over says whether the last of them left the board stuck. If ctx ends first, Review returns its error.
func Review(ctx context.Context, turns []engine.Turn, over bool) (Report, error) {
	return review(ctx, turns, over, fullReview)
}

func review(ctx context.Context, turns []engine.Turn, over bool, allowed reviewEffort) (Report, error) {
	if err := checkTurns(turns); err != nil || len(turns) == 0 {
		return Report{Accuracy: accuracy(0)}, err
	}
	var report Report
	var found findings
	if turns[0].Before.Size() == exact.Size {
		report, found = reviewExactly(ctx, turns)
	} else {
		report, found = reviewByPlayOuts(ctx, turns, allowed)
	}
	report.Ending, report.Costliest = found.verdict(ctx, turns, over)
	return report, ctx.Err()
}

func checkTurns(turns []engine.Turn) error {
	for i, turn := range turns {
		if size := turn.Before.Size(); !CanReview(size) {
			return fmt.Errorf("a game of size %d cannot be reviewed", size)
		}
		if !turn.Before.CanMove(turn.Direction) {
			return fmt.Errorf("move %d, %v: %w", i+1, turn.Direction, engine.ErrBlocked)
		}
	}
	return nil
}

// valuedGame is a game with the values of the moves that were open at each turn.
type valuedGame struct {
	turns      []engine.Turn
	values     []moveValues
	leastWorth float64
}

// valueGame leaves out the turns that it has not reached when ctx ends.
func valueGame(ctx context.Context, turns []engine.Turn, valuesAt func(turn int) moveValues) *valuedGame {
	game := &valuedGame{leastWorth: fewPoints}
	for turn := 0; turn < len(turns) && ctx.Err() == nil; turn++ {
		game.values = append(game.values, valuesAt(turn))
		game.leastWorth = max(game.leastWorth, lostShare*game.values[turn].top())
	}
	game.turns = turns[:len(game.values)]
	return game
}

func (g *valuedGame) loss(turn int) float64 {
	return g.values[turn].loss(g.turns[turn].Direction, g.leastWorth)
}
