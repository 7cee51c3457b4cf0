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
var lightReview = reviewEffort{search: 100_000, searchMove: twoMoves, worst: 5, sampled: 10, retried: 3}

// mustReview takes the last turn to have ended the game.
func mustReview(t *testing.T, turns []engine.Turn, allowed reviewEffort) Report {
	t.Helper()
	report, err := review(t.Context(), turns, true, allowed)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAccuracyFallsWithTheShareOfRandomMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("plays several games")
	}
	const mostMoves, leastStep = 150, 5
	for _, size := range []int{3, 4} {
		previous := math.Inf(1)
		for _, randomShare := range []float64{0, 0.3, 1} {
			_, turns := player{twoMoves, randomShare}.play(t, newGame(t, size, 1), mostMoves)
			accuracy := mustReview(t, turns, fullReview).Accuracy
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

func TestAPlantedLosingMoveIsBlamedForTheEnd(t *testing.T) {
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
			if report.Ending != BadMove || report.Costliest[0].Move != len(turns) {
				t.Errorf("size %d, seed %d: move %d is not blamed in %+v", size, seed, len(turns), report.Costliest)
			}
		}
	}
}

func TestEachListedMoveIsComparedWithTheHintAndCanBeFoundAgain(t *testing.T) {
	for _, size := range []int{3, 4} {
		_, turns := player{randomShare: 0.7}.play(t, newGame(t, size, 1), engine.MaxActions)
		listed := mustReview(t, turns, lightReview).Costliest
		if len(listed) == 0 || len(listed) > 3 {
			t.Errorf("size %d: most moves were random, and %d are listed", size, len(listed))
		}
		for i, costly := range listed {
			if turn := turns[costly.Move-1]; costly.Board != turn.Before || costly.Played != turn.Direction {
				t.Errorf("%+v is not the turn %+v", costly, turn)
			}
			if hint := mustHint(t, costly.Board); costly.Better != hint.Choice || costly.size() < realRisk {
				t.Errorf("%+v is listed where the hint is %+v", costly, hint)
			}
			if again, ok := Examine(turns, costly.Move); !ok || again != costly {
				t.Errorf("%+v is found again as %+v", costly, again)
			}
			if slices.ContainsFunc(listed[:i], func(c Costly) bool { return max(c.Move-costly.Move, costly.Move-c.Move) < momentLength }) {
				t.Errorf("move %d shares its moment in %+v", costly.Move, listed)
			}
		}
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

func TestAFewPointsInAGameThatIsLostAnywayAreNotListed(t *testing.T) {
	turns := []engine.Turn{{Before: parse(t, "64 32 8 / 16 4 128 / 256 4 8"), Direction: engine.Up}}
	if report := mustReview(t, turns, lightReview); len(report.Costliest) > 0 || report.givenAway < 10 {
		t.Errorf("got %+v", report)
	}
}

func TestAGameWithoutMovesHasNoFaults(t *testing.T) {
	if report := mustReview(t, nil, fullReview); report.Accuracy != 100 || len(report.Costliest) > 0 {
		t.Errorf("got %+v", report)
	}
}

func TestReviewRefusals(t *testing.T) {
	_, large := player{}.play(t, newGame(t, 5, 1), 1)
	if _, err := Review(t.Context(), large, true); err == nil {
		t.Error("a 5×5 game was reviewed")
	}
	corner := parse(t, "2 . . / . . . / . . .")
	for _, move := range []engine.Direction{engine.Left, 0, 9} {
		if _, err := Review(t.Context(), []engine.Turn{{Before: corner, Direction: move}}, true); !errors.Is(err, engine.ErrBlocked) {
			t.Errorf("%v: err = %v, want ErrBlocked", move, err)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, size := range []int{3, 4} {
		_, turns := player{}.play(t, newGame(t, size, 1), 2)
		if _, err := Review(ended, turns, false); !errors.Is(err, context.Canceled) {
			t.Errorf("size %d: err = %v, want context.Canceled", size, err)
		}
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
				if _, err := Review(b.Context(), turns, true); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
