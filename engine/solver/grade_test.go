package solver

import (
	"math"
	"testing"

	"twenty48/engine"
)

func TestExactGrades(t *testing.T) {
	tests := []struct {
		name       string
		best, up   float32
		want       string
		wantPoints float64
	}{
		{"within a point", 1000, 999, "best", 0},
		{"near-tie", 1000, 995, "good", 5},
		{"small loss", 1000, 900, "weaker", 100},
		{"large loss", 1000, 700, "mistake", 300},
		{"a few points on a lost board", 12, 4, "weaker", 8},
		{"every move ends the game", 0, 0, "best", 0},
	}
	for _, test := range tests {
		got := exactOptions(moveValues{test.best, test.up, blocked, blocked})[1]
		if got.Direction != engine.Up || got.Grade.String() != test.want || got.Points != test.wantPoints {
			t.Errorf("%s: got %+v, want %s by %v points", test.name, got, test.want, test.wantPoints)
		}
	}
}

func TestTheRuleOfThumbBlamesOnlyWhatTwoSearchesShow(t *testing.T) {
	upWorth := func(value float32) moveValues { return moveValues{1000, value, blocked, blocked} }
	tests := []struct {
		name  string
		found analysis
		want  Grade
	}{
		{"small loss", analysis{upWorth(900), upWorth(900)}, Good},
		{"large loss in both", analysis{upWorth(700), upWorth(750)}, Mistake},
		{"large loss that the deeper search shrinks", analysis{upWorth(900), upWorth(100)}, Good},
		{"large loss that only the deeper search sees", analysis{upWorth(100), upWorth(990)}, Good},
		{"large loss with no second search", analysis{deepest: upWorth(0)}, Good},
	}
	for _, test := range tests {
		if got := estimatedOptions(t.Context(), newGame(t, 5, 1).Board, test.found)[1].Grade; got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestAccuracyIsOnALogScale(t *testing.T) {
	if none, utter := accuracy(0), accuracy(1); none != 100 || utter != 0 {
		t.Errorf("the scale runs from %v to %v", none, utter)
	}
	if first, second := accuracy(0.01)-accuracy(0.02), accuracy(0.02)-accuracy(0.04); first < 10 || math.Abs(first-second) > 1 {
		t.Errorf("one doubling of the loss costs %.1f, and the next %.1f", first, second)
	}
}
