package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"twenty48/engine"
)

// Report is the solver's estimate of how well a game was played.
type Report struct {
	Accuracy  float64   // from 0 to 100
	Values    []float64 // after each move: the score so far, plus the points still to come
	Costliest []Costly  // at most three separate moments, costliest first
}

// Costly is a move that gave away clearly more than a near-tie.
type Costly struct {
	Move           int          // counted from 1
	Board          engine.Board // before the move
	Played, Better engine.Direction
	Grade          Grade   // Weaker or Mistake
	Loss           float64 // share of the position's value, from 0 to 1
}

// reviewEffort says how hard a review looks.
type reviewEffort struct {
	survey     effort // shared by all moves, so that a longer game takes no longer
	surveyMove effort // the most for one move
	secondLook effort // for each of the worst-looking moves
}

var fullReview = reviewEffort{survey: 8_000_000, surveyMove: 8_000, secondLook: hintEffort}

const (
	// secondLooks is how many of the worst-looking moves are searched again.
	secondLooks = 24
	// endingLength is how many last moves get the survey's most, however long the game:
	// it was probably lost there.
	endingLength = 30
	// halvingLoss is the mean loss a move that halves the accuracy.
	halvingLoss = 0.005
	// mostCounted caps a move's part in the accuracy, or the last move of a short game would decide it.
	mostCounted = 0.1
	// leastShown is above the losses that a still deeper search often takes back.
	leastShown = 0.025

	costliestShown = 3
	// momentLength is how many moves apart two losses must be to count as two stories.
	momentLength = 8
	// lostShare of the game's highest value is the least that a position counts as worth. When
	// all is lost, one move may get 4 more points and another 40, which is no loss of 90%.
	lostShare = 0.1
)

// CanReview reports whether [Review] takes games of that size.
func CanReview(size int) bool { return size == 3 || size == 4 }

// Review grades the moves of a game. It surveys them all, then searches the worst-looking ones
// more deeply. The same game always gets the same report; if ctx ends first, it gets ctx's error.
func Review(ctx context.Context, turns []engine.Turn) (Report, error) {
	return review(ctx, turns, fullReview)
}

func review(ctx context.Context, turns []engine.Turn, allowed reviewEffort) (Report, error) {
	if err := checkTurns(turns); err != nil {
		return Report{}, err
	}
	game, err := survey(ctx, turns, allowed)
	if err != nil {
		return Report{}, err
	}
	costly, err := game.lookAgain(ctx, allowed.secondLook)
	if err != nil {
		return Report{}, err
	}
	return Report{Accuracy: game.accuracy(), Values: game.outlooks(), Costliest: separateMoments(costly)}, nil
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
	turns      []engine.Turn
	values     []moveValues
	leastStake float64
}

func survey(ctx context.Context, turns []engine.Turn, allowed reviewEffort) (*surveyedGame, error) {
	game := &surveyedGame{turns: turns, values: make([]moveValues, len(turns))}
	for i, turn := range turns {
		perMove := allowed.surveyMove
		if i < len(turns)-endingLength {
			perMove = min(perMove, allowed.survey/effort(len(turns)))
		}
		game.values[i] = analyse(ctx, positionOf(turn.Before), perMove).deepest
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		game.leastStake = max(game.leastStake, lostShare*game.values[i].top())
	}
	return game, nil
}

func (g *surveyedGame) loss(turn int) float64 {
	return g.values[turn].loss(g.turns[turn].Direction, g.leastStake)
}

// lookAgain replaces the survey's values of the worst-looking moves with deeper ones, and
// returns the moves that still look costly.
func (g *surveyedGame) lookAgain(ctx context.Context, allowed effort) ([]Costly, error) {
	var suspects []int
	for i := range g.turns {
		if g.loss(i) > nearTie {
			suspects = append(suspects, i)
		}
	}
	slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(g.loss(b), g.loss(a)) })

	var costly []Costly
	for _, i := range suspects[:min(len(suspects), secondLooks)] {
		turn := g.turns[i]
		found := analyse(ctx, positionOf(turn.Before), allowed)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.values[i] = found.deepest
		if g.loss(i) >= leastShown {
			costly = append(costly, Costly{
				Move: i + 1, Board: turn.Before, Played: turn.Direction, Better: g.values[i].best(),
				Grade: found.grade(turn.Direction, g.leastStake), Loss: g.loss(i),
			})
		}
	}
	return costly, nil
}

// accuracy falls with the mean loss a move. A count of good moves would say little, since on
// most boards every move is good and even random play picks mostly those.
func (g *surveyedGame) accuracy() float64 {
	if len(g.turns) == 0 {
		return 100
	}
	lost := 0.0
	for i := range g.turns {
		if loss := g.loss(i); loss > nearTie {
			lost += min(loss, mostCounted)
		}
	}
	return 100 * math.Exp2(-lost/float64(len(g.turns))/halvingLoss)
}

// outlooks include the score, since the points still to come dwindle even under good play.
func (g *surveyedGame) outlooks() []float64 {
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
