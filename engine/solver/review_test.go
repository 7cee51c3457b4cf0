package solver

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"twenty48/engine"
)

// lightReview keeps tests of many games quick.
var lightReview = reviewEffort{survey: 100_000, surveyMove: twoMoves, secondLook: 5 * twoMoves}

func mustReview(t *testing.T, turns []engine.Turn, allowed reviewEffort) Report {
	t.Helper()
	report, err := review(t.Context(), turns, allowed)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAccuracyFallsWithTheShareOfRandomMoves(t *testing.T) {
	const games, mostMoves, leastStep = 3, 300, 3
	for _, size := range []int{3, 4} {
		previous := math.Inf(1)
		for _, randomShare := range []float64{0, 0.05, 0.2, 1} {
			accuracy := 0.0
			for seed := range byte(games) {
				_, turns := player{twoMoves, randomShare}.play(t, newGame(t, size, seed), mostMoves)
				accuracy += mustReview(t, turns, lightReview).Accuracy / games
			}
			t.Logf("size %d, random share %v: accuracy %.1f", size, randomShare, accuracy)
			if accuracy > previous-leastStep || randomShare == 0 && accuracy < 95 {
				t.Errorf("size %d: accuracy %.1f at a random share of %v, after %.1f", size, accuracy, randomShare, previous)
			}
			previous = accuracy
		}
	}
}

// plantLosingMove cuts a game at the first turn where the rules alone show that another move would
// have ended it on the spot, and plays that move. The game must have gone on for long without it.
func plantLosingMove(t *testing.T, game engine.Game, turns []engine.Turn) ([]engine.Turn, bool) {
	t.Helper()
	const stillToCome = 100
	for i, turn := range turns[:max(0, len(turns)-stillToCome)] {
		for _, move := range legalMoves(game.Board) {
			if next, err := game.Play(move); err == nil && next.Over() && surelyStuck(game.Board, move) {
				return append(turns[:i:i], next.Last), true
			}
		}
		var err error
		if game, err = game.Play(turn.Direction); err != nil {
			t.Fatal(err)
		}
	}
	return nil, false
}

// surelyStuck reports whether a move ends the game whichever tile comes.
func surelyStuck(board engine.Board, move engine.Direction) bool {
	slid, _, _ := board.Move(move)
	cell := slices.Index(slid.Tiles(), engine.Empty)
	return !slices.ContainsFunc([]engine.Tile{1, 2}, func(tile engine.Tile) bool {
		next, err := engine.BoardOfTiles(slid.Size(), slices.Replace(slid.Tiles(), cell, cell+1, tile))
		return err != nil || !next.Stuck()
	})
}

func TestAPlantedLosingMoveIsAmongTheCostliest(t *testing.T) {
	const wanted = 3
	for _, size := range []int{3, 4} {
		planted := 0
		for seed := byte(0); planted < wanted; seed++ {
			if seed == math.MaxUint8 {
				t.Fatalf("size %d: only %d games had room for a losing move", size, planted)
			}
			// The random moves give the planted one rivals.
			game := newGame(t, size, seed)
			_, turns := player{randomShare: 0.03}.play(t, game, 2000)
			turns, ok := plantLosingMove(t, game, turns)
			if !ok {
				continue
			}
			planted++
			report := mustReview(t, turns, lightReview)
			if last := len(turns) - 1; report.Values[last] >= report.Values[last-1] {
				t.Errorf("size %d, seed %d: the values end in %v, with no drop", size, seed, report.Values[last-1:])
			}
			costliest := report.Costliest
			if !slices.ContainsFunc(costliest, func(c Costly) bool { return c.Move == len(turns) && c.Grade == Mistake }) {
				t.Errorf("size %d, seed %d: move %d is no mistake in %v", size, seed, len(turns), costliest)
			}
		}
	}
}

func TestReportDescribesTheGame(t *testing.T) {
	_, turns := player{randomShare: 0.5}.play(t, newGame(t, 4, 1), engine.MaxActions)
	turns = turns[len(turns)-12:]
	report, err := Review(t.Context(), turns)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Values) != len(turns) || slices.Min(report.Values) < 0 || report.Accuracy <= 0 || report.Accuracy >= 100 {
		t.Errorf("accuracy %v and values %v for %d moves", report.Accuracy, report.Values, len(turns))
	}
	if len(report.Costliest) == 0 {
		t.Error("half of the moves were random, yet none was costly")
	}
	ceiling := 1.0
	for _, costly := range report.Costliest {
		turn := turns[costly.Move-1]
		if costly.Board != turn.Before || costly.Played != turn.Direction {
			t.Errorf("%+v is not the turn %+v", costly, turn)
		}
		if costly.Better == costly.Played || !costly.Board.CanMove(costly.Better) {
			t.Errorf("%+v has no better move", costly)
		}
		if costly.Loss < leastShown || costly.Loss > ceiling || costly.Grade == Mistake && costly.Loss < largeLoss {
			t.Errorf("%+v has the wrong loss for its place or grade", costly)
		}
		ceiling = costly.Loss
	}
}

func TestReviewRepeats(t *testing.T) {
	_, turns := player{randomShare: 0.2}.play(t, newGame(t, 3, 1), engine.MaxActions)
	if first, second := mustReview(t, turns, lightReview), mustReview(t, turns, lightReview); !reflect.DeepEqual(first, second) {
		t.Errorf("first %v, then %v", first, second)
	}
}

func TestCostliestAreThreeSeparateMoments(t *testing.T) {
	var moves []int
	for _, costly := range separateMoments([]Costly{
		{Move: 10, Loss: 0.1}, {Move: 48, Loss: 0.8}, {Move: 50, Loss: 0.9}, {Move: 53, Loss: 0.7},
		{Move: 70, Loss: 0.3}, {Move: 90, Loss: 0.4},
	}) {
		moves = append(moves, costly.Move)
	}
	if want := []int{50, 90, 70}; !slices.Equal(moves, want) {
		t.Errorf("got moves %v, want %v", moves, want)
	}
}

func TestAGameWithoutMovesHasNoFaults(t *testing.T) {
	if report := mustReview(t, nil, fullReview); report.Accuracy != 100 || len(report.Values)+len(report.Costliest) > 0 {
		t.Errorf("got %+v", report)
	}
}

func TestReviewRefusals(t *testing.T) {
	_, large := player{}.play(t, newGame(t, 5, 1), 1)
	if _, err := Review(t.Context(), large); err == nil {
		t.Error("a 5×5 game was reviewed")
	}
	corner := parse(t, "2 . . / . . . / . . .")
	for _, move := range []engine.Direction{engine.Left, 0, 9} {
		if _, err := Review(t.Context(), []engine.Turn{{Before: corner, Direction: move}}); !errors.Is(err, engine.ErrBlocked) {
			t.Errorf("%v: err = %v, want ErrBlocked", move, err)
		}
	}
	if _, err := Review(endedContext(t), []engine.Turn{{Before: corner, Direction: engine.Down}}); !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v, want context.Canceled", err)
	}
}
