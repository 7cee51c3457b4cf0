package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"twenty48/engine"
	"twenty48/engine/solver/internal/exact"
	"twenty48/engine/solver/internal/ntuple"
)

// Report says how well a game was played.
type Report struct {
	Accuracy  float64   // from 0 to 100
	Values    []float64 // after each move: the score so far, plus the points still to come; unless exact, far too low
	Dangers   []Danger  // in order of play; none if exact
	Costliest []Costly  // at most three separate moments, costliest first
	Exact     bool      // the figures are those of perfect play, and no estimates

	perfect, givenAway float64 // for the ledger
}

// Costly is a move that is shown to give away more than a near-tie.
type Costly struct {
	Move           int          // counted from 1
	Board          engine.Board // before the move
	Played, Better engine.Direction
	Grade          Grade   // Weaker or Mistake
	Loss           float64 // share of the position's value, from 0 to 1
	Points, Worth  float64 // lost on average, of those that the better move would have brought
	Risk           Risk    // zero if the report is exact
	Hopeless       bool    // the game was about to end even after the better move
}

const (
	costliestShown = 3
	// momentLength is how many moves apart two losses must be to be listed separately.
	momentLength = 8
	// lostShare of the game's highest value is the least that a position counts as worth. In a
	// lost game one move may get 4 more points and another 40, which should not count as a 90% loss.
	lostShare = 0.1
)

// CanReview reports whether [Review] takes games of that size.
func CanReview(size int) bool { return size == exact.Size || size == ntuple.Size }

// Review grades the moves of a game: on 3×3 exactly, and on 4×4 as far as play-outs confirm.
// The same game always gets the same report; if ctx ends first, it gets ctx's error.
func Review(ctx context.Context, turns []engine.Turn) (Report, error) {
	return review(ctx, turns, fullReview)
}

func review(ctx context.Context, turns []engine.Turn, allowed reviewEffort) (Report, error) {
	switch err := checkTurns(turns); {
	case err != nil:
		return Report{}, err
	case len(turns) == 0:
		return Report{Accuracy: accuracy(0)}, nil
	case turns[0].Before.Size() == exact.Size:
		return reviewExactly(ctx, turns)
	default:
		return reviewByPlayOuts(ctx, turns, allowed)
	}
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

// accuracy falls with the mean loss a move. That spans orders of magnitude from an expert to a
// beginner, so the scale is logarithmic. A count of good moves would say little, since on most
// boards every move is good and even random play picks mostly those.
func accuracy(meanLoss float64) float64 {
	const (
		slightLoss = 0.001 // below which the scale levels off toward 100
		utterLoss  = 0.05  // which gets 0
	)
	return 100 * max(0, 1-math.Log1p(meanLoss/slightLoss)/math.Log1p(utterLoss/slightLoss))
}

// valuedGame is a game with the values of the moves that were open at each turn.
type valuedGame struct {
	turns      []engine.Turn
	values     []moveValues
	leastWorth float64
}

func valueGame(ctx context.Context, turns []engine.Turn, valuesAt func(turn int) moveValues) (*valuedGame, error) {
	game := &valuedGame{turns: turns, values: make([]moveValues, len(turns)), leastWorth: fewPoints}
	for turn := range turns {
		game.values[turn] = valuesAt(turn)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		game.leastWorth = max(game.leastWorth, lostShare*game.values[turn].top())
	}
	return game, nil
}

func (g *valuedGame) loss(turn int) float64 {
	return g.values[turn].loss(g.turns[turn].Direction, g.leastWorth)
}

func (g *valuedGame) costly(turn int, found finding) Costly {
	board, better := g.turns[turn].Before, g.values[turn].best()
	_, atOnce, _ := board.Move(better) // fails only for an unknown direction
	return Costly{
		Move: turn + 1, Board: board, Played: g.turns[turn].Direction, Better: better,
		Grade: gradeOf(found.loss), Loss: found.loss, Points: found.points, Worth: found.worth, Risk: found.risk,
		Hopeless: found.worth-float64(atOnce) < fewPoints,
	}
}

// outlooks are the final scores to expect after each move. The points still to come would not do,
// as they fall even under good play.
func (g *valuedGame) outlooks() []float64 {
	outlooks, score := make([]float64, len(g.turns)), 0
	for i, turn := range g.turns {
		outlooks[i] = float64(score) + g.values[i].of(turn.Direction)
		score += turn.Points
	}
	return outlooks
}

// separateMoments keeps the costliest moves, passing over those close to a costlier one:
// a player who overlooks something tends to overlook it several moves running.
func separateMoments(costly []Costly) []Costly {
	slices.SortStableFunc(costly, func(a, b Costly) int { return cmp.Compare(b.Points, a.Points) })
	var kept []Costly
	for _, move := range costly {
		if len(kept) < costliestShown && !sharesMoment(kept, move.Move) {
			kept = append(kept, move)
		}
	}
	return kept
}

func sharesMoment(costly []Costly, move int) bool {
	return slices.ContainsFunc(costly, func(other Costly) bool { return max(move-other.Move, other.Move-move) < momentLength })
}
