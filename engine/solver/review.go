package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"twenty48/engine"
)

// Report is the solver's estimate of how well a game was played.
type Report struct {
	Accuracy  float64   // from 0 to 100
	Values    []float64 // of the position before each move, in points still to come
	Costliest []Costly  // at most three separate moments, costliest first
}

// Costly is a move that gave away more than a near-tie.
type Costly struct {
	Move           int          // counted from 1
	Board          engine.Board // before the move
	Played, Better engine.Direction
	Grade          Grade   // Weaker or Mistake
	Loss           float64 // share of the position's value, from 0 to 1
}

const (
	// surveyEffort is shared by all moves of a game, so a longer game takes no longer.
	surveyEffort effort = 8_000_000
	// surveyMoveEffort caps one move's share, which leaves the second look room to go deeper.
	surveyMoveEffort = hintEffort / 20
	// secondLooks is how many of the worst-looking moves are searched again.
	secondLooks = 24

	costliestShown = 3
	// momentLength is how many moves apart two losses must be to count as two stories.
	momentLength = 8
	// leastStake is a share of the game's highest value. In a position that is already lost, one
	// move may get 4 more points and another 40, which is no loss of 90%.
	leastStake = 0.1
)

// CanReview reports whether [Review] takes games of that size.
func CanReview(size int) bool { return size == 3 || size == 4 }

// Review grades the moves of a game. It surveys them all, then searches the worst-looking ones
// more deeply. The same game always gets the same report; if ctx ends first, it gets ctx's error.
func Review(ctx context.Context, turns []engine.Turn) (Report, error) {
	if err := checkTurns(turns); err != nil {
		return Report{}, err
	}
	game, err := survey(ctx, turns)
	if err != nil {
		return Report{}, err
	}
	costly, err := game.lookAgain(ctx)
	if err != nil {
		return Report{}, err
	}
	return Report{Accuracy: game.accuracy(), Values: game.positionValues(), Costliest: separateMoments(costly)}, nil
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

// surveyedGame is a game with the values of the moves that were open at each turn.
type surveyedGame struct {
	turns  []engine.Turn
	values []moveValues
	peak   float64
}

func survey(ctx context.Context, turns []engine.Turn) (*surveyedGame, error) {
	game := &surveyedGame{turns: turns, values: make([]moveValues, len(turns))}
	for i, turn := range turns {
		perMove := min(surveyEffort/effort(len(turns)), surveyMoveEffort)
		game.values[i] = analyse(ctx, positionOf(turn.Before), perMove).deepest
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		game.peak = max(game.peak, game.values[i].top())
	}
	return game, nil
}

func (g *surveyedGame) loss(turn int) float64 {
	values := g.values[turn]
	return lossOf(values, g.turns[turn].Direction, max(values.top(), leastStake*g.peak))
}

// lookAgain replaces the survey's values of the worst-looking moves with deeper ones, and
// returns the moves that still look costly.
func (g *surveyedGame) lookAgain(ctx context.Context) ([]Costly, error) {
	var suspects []int
	for i := range g.turns {
		if g.loss(i) > nearTie {
			suspects = append(suspects, i)
		}
	}
	slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(g.loss(b), g.loss(a)) })

	var costly []Costly
	for _, i := range suspects[:min(len(suspects), secondLooks)] {
		turn, firstLoss := g.turns[i], g.loss(i)
		g.values[i] = analyse(ctx, positionOf(turn.Before), hintEffort).deepest
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if grade := gradeOf(g.loss(i), firstLoss); grade != Good {
			costly = append(costly, Costly{
				Move: i + 1, Board: turn.Before, Played: turn.Direction, Better: g.values[i].best(),
				Grade: grade, Loss: g.loss(i),
			})
		}
	}
	return costly, nil
}

// accuracy gives full credit for a near-tie, none for a large loss, and a part in between.
func (g *surveyedGame) accuracy() float64 {
	if len(g.turns) == 0 {
		return 100
	}
	credit := 0.0
	for i := range g.turns {
		credit += min(1, max(0, (largeLoss-g.loss(i))/(largeLoss-nearTie)))
	}
	return 100 * credit / float64(len(g.turns))
}

func (g *surveyedGame) positionValues() []float64 {
	tops := make([]float64, len(g.values))
	for i, values := range g.values {
		tops[i] = values.top()
	}
	return tops
}

// separateMoments keeps the costliest moves, passing over those close to a costlier one:
// a player who overlooks something tends to overlook it several moves running.
func separateMoments(costly []Costly) []Costly {
	slices.SortStableFunc(costly, func(a, b Costly) int { return cmp.Compare(b.Loss, a.Loss) })
	var kept []Costly
	for _, move := range costly {
		sameMoment := func(other Costly) bool { return max(move.Move-other.Move, other.Move-move.Move) < momentLength }
		if len(kept) < costliestShown && !slices.ContainsFunc(kept, sameMoment) {
			kept = append(kept, move)
		}
	}
	return kept
}
