package solver

import (
	"testing"

	"twenty48/engine"
)

func TestGrades(t *testing.T) {
	upWorth := func(value float32) moveValues { return moveValues{1000, value, blocked, blocked} }
	tests := []struct {
		name       string
		found      analysis
		leastStake float64
		want       string
	}{
		{"near-tie", analysis{upWorth(995), upWorth(100)}, 0, "good"},
		{"small loss", analysis{upWorth(900), upWorth(900)}, 0, "weaker"},
		{"confirmed large loss", analysis{upWorth(700), upWorth(750)}, 0, "mistake"},
		{"large loss that the deeper search shrinks", analysis{upWorth(900), upWorth(100)}, 0, "weaker"},
		{"large loss that only the deeper search sees", analysis{upWorth(100), upWorth(990)}, 0, "weaker"},
		{"large loss with no second search", analysis{deepest: upWorth(0)}, 0, "weaker"},
		{"game already lost", analysis{upWorth(100), upWorth(100)}, 100_000, "good"},
		{"every move ends the game", analysis{}, 0, "good"},
	}
	for _, test := range tests {
		if got := test.found.grade(engine.Up, test.leastStake); got.String() != test.want {
			t.Errorf("%s: got %v, want %s", test.name, got, test.want)
		}
	}
}
