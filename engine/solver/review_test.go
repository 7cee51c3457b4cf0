package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"twenty48/engine"
)

// lightReview keeps tests of many games quick.
var lightReview = reviewEffort{search: 100_000, searchMove: twoMoves, worst: 5, sampled: 10, retried: 3, stretches: 2}

func mustReview(t *testing.T, turns []engine.Turn, allowed reviewEffort) Report {
	t.Helper()
	report, err := review(t.Context(), turns, allowed)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAccuracyFallsWithTheShareOfRandomMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("plays several games")
	}
	const mostMoves, leastStep = 100, 5
	for _, size := range []int{3, 4} {
		previous := math.Inf(1)
		for _, randomShare := range []float64{0, 0.3, 1} {
			_, turns := player{twoMoves, randomShare}.play(t, newGame(t, size, 1), mostMoves)
			accuracy := mustReview(t, turns, lightReview).Accuracy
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
	const stillToCome = 30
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
	if testing.Short() {
		t.Skip("plays several games")
	}
	for size, wanted := range map[int]int{3: 1, 4: 2} {
		planted := 0
		for seed := byte(0); planted < wanted; seed++ {
			if seed == math.MaxUint8 {
				t.Fatalf("size %d: only %d games had room for a losing move", size, planted)
			}
			// The random moves give the planted one rivals.
			game := newGame(t, size, seed)
			_, turns := player{randomShare: 0.03}.play(t, game, map[int]int{3: 90, 4: 2000}[size])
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
			if !slices.ContainsFunc(costliest, func(c Costly) bool { return c.Move == len(turns) && c.Grade == Mistake && !c.Hopeless }) {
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
	if len(report.Values) != len(turns) || slices.Min(report.Values) < 0 || report.Accuracy < 0 || report.Accuracy >= 100 {
		t.Errorf("accuracy %v and values %v for %d moves", report.Accuracy, report.Values, len(turns))
	}
	if len(report.Costliest) == 0 {
		t.Error("half of the moves were random, yet none was costly")
	}
	ceiling := math.Inf(1)
	for _, costly := range report.Costliest {
		turn := turns[costly.Move-1]
		if costly.Board != turn.Before || costly.Played != turn.Direction {
			t.Errorf("%+v is not the turn %+v", costly, turn)
		}
		if costly.Better == costly.Played || !costly.Board.CanMove(costly.Better) {
			t.Errorf("%+v has no better move", costly)
		}
		if costly.Loss <= nearTie || costly.Points > min(ceiling, costly.Worth) || costly.Grade == Mistake && costly.Loss < largeLoss {
			t.Errorf("%+v has the wrong loss for its place or grade", costly)
		}
		ceiling = costly.Points
	}
}

func TestReviewRepeats(t *testing.T) {
	for _, size := range []int{3, 4} {
		_, turns := player{randomShare: 1}.play(t, newGame(t, size, 1), engine.MaxActions)
		turns = turns[len(turns)-10:]
		if first, second := mustReview(t, turns, lightReview), mustReview(t, turns, lightReview); !reflect.DeepEqual(first, second) {
			t.Errorf("first %v, then %v", first, second)
		}
	}
}

func TestACostlyMoveInAGameThatIsLostAnywayIsHopeless(t *testing.T) {
	board := parse(t, "64 32 8 / 16 4 128 / 256 4 8")
	options := quickOptions(t, board.String())
	costliest := mustReview(t, []engine.Turn{{Before: board, Direction: options[len(options)-1].Direction}}, lightReview).Costliest
	if len(costliest) != 1 || !costliest[0].Hopeless {
		t.Errorf("got %+v from %+v", costliest, options)
	}
}

func TestCostliestAreThreeSeparateMoments(t *testing.T) {
	var moves []int
	for _, costly := range separateMoments([]Costly{
		{Move: 10, Points: 1}, {Move: 48, Points: 8}, {Move: 50, Points: 9}, {Move: 53, Points: 7},
		{Move: 70, Points: 3}, {Move: 90, Points: 4},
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

func BenchmarkReview(b *testing.B) {
	for _, game := range []struct {
		size, moves int
		player      player
	}{{3, 60, player{}}, {3, 450, player{}}, {4, 1000, player{randomShare: 0.3}}} {
		b.Run(fmt.Sprintf("%dx%d/%d", game.size, game.size, game.moves), func(b *testing.B) {
			var turns []engine.Turn
			for seed := byte(1); len(turns) < game.moves; seed++ {
				_, more := game.player.play(b, newGame(b, game.size, seed), game.moves-len(turns))
				turns = append(turns, more...)
			}
			for b.Loop() {
				if _, err := Review(b.Context(), turns); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
