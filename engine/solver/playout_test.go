package solver

import (
	"slices"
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

// An independent expectimax player survived these moves about as often as any other.
func TestASoundMoveOnACrowdedBoardIsNoGraveMistake(t *testing.T) {
	for board, move := range map[string]engine.Direction{
		"4 2 4 4 / 16 256 8 4 / 128 4 2 8 / 4 2 64 16":          engine.Down,
		"8 2 32 4 / 2 128 16 256 / 16 32 2 4 / 2 8 2 .":         engine.Up,
		"1024 2 256 4 / 16 4 16 8 / 2 2 256 2 / 4 8 4 2":        engine.Left,
		"1024 256 128 64 / 32 128 64 16 / 16 32 16 2 / . 2 2 8": engine.Right,
		"2 128 64 16 / 64 2 32 2 / 256 16 8 . / 2 8 2 2":        engine.Right,
		"512 128 2 128 / 32 256 8 4 / 2 64 4 2 / 8 16 2 .":      engine.Right,
	} {
		for _, costly := range reviewMove(t, board, move).Costliest {
			if costly.Loss > 0.25 {
				t.Errorf("%s: %v is said to lose %.2f, with the risk %+v", board, move, costly.Loss, costly.Risk)
			}
		}
	}
}

// The same player lost 60% of its games after this move. Looking only two moves ahead loses nearly all.
func TestTheRiskOfABadMoveIsNotOverstated(t *testing.T) {
	costliest := reviewMove(t, "512 64 8 64 / 8 16 256 8 / 4 4 32 8 / . 2 8 2", engine.Down).Costliest
	if len(costliest) != 1 || costliest[0].Risk.Played < 0.4 || costliest[0].Risk.Played > 0.8 {
		t.Errorf("got %+v", costliest)
	}
}

// The same player lost over 80% of its games after these moves, and under 10% after the best.
func TestABlunderIsAMistakeThatShowsItsRisk(t *testing.T) {
	for board, move := range map[string]engine.Direction{
		"4 32 128 2 / 2 128 8 64 / 8 16 2 4 / 2 2 16 2":           engine.Right,
		"2048 1024 512 128 / 64 128 256 64 / 8 32 16 4 / 2 2 8 4": engine.Up,
		"256 8 2 4 / 16 4 32 128 / 8 32 16 8 / 2 2 4 2":           engine.Right,
	} {
		isBlunder := func(grade Grade, risk Risk) bool { return grade == Mistake && risk.Played > 0.7 && risk.Better < 0.3 }
		if costliest := reviewMove(t, board, move).Costliest; len(costliest) != 1 || !isBlunder(costliest[0].Grade, costliest[0].Risk) {
			t.Errorf("%s: the review of %v lists %+v", board, move, costliest)
		}
		if options := quickOptions(t, board); !slices.ContainsFunc(options, func(o Option) bool { return o.Direction == move && isBlunder(o.Grade, o.Risk) }) {
			t.Errorf("%s: the hint is %+v", board, options)
		}
	}
}

func TestDangersRiseFromTheOpeningToTheEnd(t *testing.T) {
	_, turns := player{randomShare: 0.7}.play(t, newGame(t, 4, 1), engine.MaxActions)
	allowed := lightReview
	allowed.stretches = 10
	report := mustReview(t, turns, allowed)
	dangers := report.Dangers
	if len(dangers) < allowed.stretches || dangers[0].Risk > 0.05 || dangers[len(dangers)-1].Risk < 0.1 ||
		!slices.IsSortedFunc(dangers, func(a, b Danger) int { return a.Move - b.Move }) {
		t.Errorf("got %v for %d moves", dangers, len(turns))
	}
	for _, costly := range report.Costliest {
		if !slices.Contains(dangers, Danger{Move: costly.Move, Risk: costly.Risk.Played}) {
			t.Errorf("%v leaves out %+v", dangers, costly)
		}
	}
}
