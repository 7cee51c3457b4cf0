package solver

import (
	"math"
	"slices"
	"testing"

	"twenty48/engine"
)

func mustValue(t *testing.T, board engine.Board) moveValues {
	t.Helper()
	values, ok := exactValues(board)
	if !ok {
		t.Fatalf("%v has no exact value", board)
	}
	return values
}

// overNewTiles averages a figure over the engine's own boards after a new tile.
func overNewTiles(t *testing.T, slid engine.Board, figure func(engine.Board) float64) float64 {
	t.Helper()
	sum := 0.0
	for newTile, chance := range []float64{0.9, 0.1} {
		for cell, tile := range slid.Tiles() {
			if tile != engine.Empty {
				continue
			}
			board, err := engine.BoardOfTiles(slid.Size(), slices.Replace(slid.Tiles(), cell, cell+1, engine.Tile(newTile+1)))
			if err != nil {
				t.Fatal(err)
			}
			sum += chance * figure(board)
		}
	}
	return sum / float64(slid.Empties())
}

func TestPerfectPlayAveragesTheKnownScore(t *testing.T) {
	mean := overNewTiles(t, parse(t, ". . . / . . . / . . ."), func(oneTile engine.Board) float64 {
		return overNewTiles(t, oneTile, func(opening engine.Board) float64 { return mustValue(t, opening).top() })
	})
	if math.Abs(mean-5468.49) > 0.5 {
		t.Errorf("got %.2f, want 5468.49", mean)
	}
}

// This is what makes values those of perfect play, and it holds the table to the engine's rules.
func TestAMoveIsWorthItsPointsAndTheBestReplyToEachNewTile(t *testing.T) {
	_, turns := player{randomShare: 0.2}.play(t, newGame(t, 3, 2), 30)
	for _, turn := range turns {
		slid, points, _ := turn.Before.Move(turn.Direction)
		got := mustValue(t, turn.Before).of(turn.Direction)
		want := float64(points) + overNewTiles(t, slid, func(next engine.Board) float64 { return max(0, mustValue(t, next).top()) })
		if math.Abs(got-want) > tiedPoints {
			t.Errorf("%v on %v is worth %.2f, but leads to %.2f", turn.Direction, turn.Before, got, want)
		}
	}
}

func TestPerfectPlayHasNoFaults(t *testing.T) {
	if testing.Short() {
		t.Skip("plays and reviews 150 moves")
	}
	game, turns := player{}.play(t, newGame(t, 3, 1), 150)
	report := mustReview(t, turns, lightReview)
	ledger, _ := report.Ledger(game)
	if game.Moves < 150 || report.Accuracy != 100 || len(report.Costliest) > 0 || ledger.GivenAway != 0 {
		t.Errorf("%d moves, accuracy %v, costly moves %v, ledger %+v", game.Moves, report.Accuracy, report.Costliest, ledger)
	}
}

func TestAHintOn3x3IsABestMoveAndTheCornerBreaksTies(t *testing.T) {
	_, turns := player{randomShare: 0.3}.play(t, newGame(t, 3, 4), 25)
	for _, turn := range turns {
		if values, move := mustValue(t, turn.Before), mustHint(t, turn.Before).Move; values.top()-values.of(move) > tiedPoints {
			t.Errorf("%v: the hint is %v, of %v", turn.Before, move, values)
		}
	}
	// Every move of this opening is within a point of the best.
	if move := mustHint(t, parse(t, ". . . / . 2 . / . . 4")).Move; move != engine.Down && move != engine.Right {
		t.Errorf("the hint is %v, away from the 4's corner", move)
	}
}

func TestTheLedgerAddsUpAndItsLuckIsThatOfTheNewTiles(t *testing.T) {
	for _, moves := range []int{20, engine.MaxActions} {
		game, turns := player{randomShare: 0.7}.play(t, newGame(t, 3, 3), moves)
		report := mustReview(t, turns, lightReview)
		ledger, ok := report.Ledger(game)
		if !ok || ledger.Perfect-ledger.GivenAway+ledger.Luck-ledger.Unplayed != game.Score || (ledger.Unplayed == 0) != game.Over() {
			t.Errorf("%+v, %v for a score of %d", ledger, ok, game.Score)
		}
		luck := 0.0
		for i, turn := range turns {
			expected := mustValue(t, turn.Before).of(turn.Direction) - float64(turn.Points)
			if i+1 < len(turns) {
				luck += mustValue(t, turns[i+1].Before).top() - expected
			} else if game.Over() {
				luck -= expected
			}
		}
		if math.Abs(luck-float64(ledger.Luck)) > 10 || game.Over() && ledger.GivenAway < 100 {
			t.Errorf("%+v, but the new tiles brought %.0f", ledger, luck)
		}
	}
}

func TestBoardsThatNoGameReachesGetAnAnswerButNoExactOne(t *testing.T) {
	for _, text := range []string{"1024 1024 1024 / 512 512 . / . . 2", "4096 2 . / . . . / . . .", "64 . . / . . . / . . ."} {
		board := parse(t, text)
		advice := mustHint(t, board)
		if slices.ContainsFunc(advice.Warnings, func(w Warning) bool { return w.Points != 0 }) || !board.CanMove(advice.Move) {
			t.Fatalf("%s: got %+v", text, advice)
		}
		report := mustReview(t, []engine.Turn{{Before: board, Direction: legalMoves(board)[1]}}, lightReview)
		if _, ok := report.Ledger(engine.Game{}); ok || len(report.Costliest) > 0 {
			t.Errorf("%s: got %+v", text, report)
		}
		mustValue(t, newGame(t, 3, 1).Board) // the failure leaves nothing behind
	}
}

func TestTheTableFitsItsBudget(t *testing.T) {
	const entryBytes = 8
	if file, memory := len(tableFile), entryBytes*cap(loadTable()); file > 4_000_000 || file+memory > 40_000_000 {
		t.Errorf("the table takes %d bytes as a file, and %d more in memory", file, memory)
	}
}
