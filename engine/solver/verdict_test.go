package solver

import (
	"testing"

	"twenty48/engine"
)

func reviewMove(t *testing.T, board string, move engine.Direction) Report {
	t.Helper()
	if testing.Short() {
		t.Skip("makes hundreds of play-outs")
	}
	return mustReview(t, []engine.Turn{{Before: parse(t, board), Direction: move}}, fullReview)
}

// An independent expectimax player survived these moves about as often as any other, or more often.
func TestASoundMoveIsNotListed(t *testing.T) {
	for board, move := range map[string]engine.Direction{
		"512 128 64 16 / 64 16 16 8 / . 2 . 4 / . . 4 .":   engine.Up,
		"1024 32 16 2 / 128 16 2 . / 16 4 4 . / . 2 . .":   engine.Left,
		"2 . . . / . . . 64 / . . 8 256 / 4 4 8 1024":      engine.Right,
		"8 2 32 4 / 2 128 16 256 / 16 32 2 4 / 2 8 2 .":    engine.Up,
		"1024 2 256 4 / 16 4 16 8 / 2 2 256 2 / 4 8 4 2":   engine.Left,
		"2 128 64 16 / 64 2 32 2 / 256 16 8 . / 2 8 2 2":   engine.Right,
		"4 2 4 4 / 16 256 8 4 / 128 4 2 8 / 4 2 64 16":     engine.Down,
		"512 128 2 128 / 32 256 8 4 / 2 64 4 2 / 8 16 2 .": engine.Right,
	} {
		if listed := reviewMove(t, board, move).Costliest; len(listed) > 0 {
			t.Errorf("got %+v", listed)
		}
	}
}

// The same player lost 60% of its games after this move. Looking only two moves ahead loses nearly all.
func TestTheRiskOfABadMoveIsNotOverstated(t *testing.T) {
	costliest := reviewMove(t, "512 64 8 64 / 8 16 256 8 / 4 4 32 8 / . 2 8 2", engine.Down).Costliest
	if len(costliest) != 1 || costliest[0].Risk < 0.4 || costliest[0].Risk > 0.8 {
		t.Errorf("got %+v", costliest)
	}
}

// The same player lost over 80% of its games after these moves, and under 10% after the best.
func TestABlunderIsBlamedForTheEndAndWarnedOf(t *testing.T) {
	isBlunder := func(cost Cost) bool { return cost.Risk > 0.7 && cost.BetterRisk < 0.3 }
	for board, move := range map[string]engine.Direction{
		"4 32 128 2 / 2 128 8 64 / 8 16 2 4 / 2 2 16 2":           engine.Right,
		"2048 1024 512 128 / 64 128 256 64 / 8 32 16 4 / 2 2 8 4": engine.Up,
		"256 8 2 4 / 16 4 32 128 / 8 32 16 8 / 2 2 4 2":           engine.Right,
	} {
		if report := reviewMove(t, board, move); report.Ending != BadMove || !isBlunder(report.Costliest[0].Cost) {
			t.Errorf("%s: the review of %v is %+v", board, move, report)
		}
		if advice := mustHint(t, parse(t, board)); !isBlunder(warningOf(advice, move)) {
			t.Errorf("%s: the hint is %+v", board, advice)
		}
	}
}

func TestAReviewTellsABadMoveFromBadLuck(t *testing.T) {
	// Down ends the game at once one time in ten. The same player lost 14% after it, and 4% after left.
	const gamble = "2 8 4 32 / 4 4 64 4 / 2 256 8 32 / . 2048 4 2"
	for _, test := range []struct {
		board  string
		move   engine.Direction
		want   Ending
		listed int
	}{
		{gamble, engine.Down, RiskyMove, 1},
		{gamble, engine.Left, BadLuck, 0},
		{"4 2 4 / 2 4 16 / 2 . 64", engine.Right, RiskyMove, 1}, // a new 4 ends it; after down nothing does
		{"8 16 32 64 / 128 256 512 1024 / 8 16 32 64 / 128 256 512 .", engine.Right, Crowded, 0},
	} {
		if report := reviewMove(t, test.board, test.move); report.Ending != test.want || len(report.Costliest) != test.listed {
			t.Errorf("%v on %s: got %+v, want the ending %d", test.move, test.board, report, test.want)
		}
	}
	turns := []engine.Turn{{Before: parse(t, gamble), Direction: engine.Down}}
	if report, err := Review(t.Context(), turns, false); err != nil || report.Ending != Stopped || len(report.Costliest) != 1 {
		t.Errorf("a game that could go on: got %+v, %v", report, err)
	}
}
