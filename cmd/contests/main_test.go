package main

import (
	"math"
	"strings"
	"testing"
)

func TestRankCorrelation(t *testing.T) {
	x := []float64{1, 2, 3, 4}
	for _, test := range []struct {
		y    []float64
		want float64
	}{
		{[]float64{1, 10, 100, 1000}, 1},
		{[]float64{9, 7, 2, 0}, -1},
		{[]float64{1, 3, 2, 4}, 0.8},
		{[]float64{1, 1, 2, 2}, 2 / math.Sqrt(5)},
		{[]float64{5, 5, 5, 5}, 0},
	} {
		if got := rankCorrelation(x, test.y); !(math.Abs(got-test.want) < 1e-9) {
			t.Errorf("%v gives %v; want %v", test.y, got, test.want)
		}
	}
}

func TestAResultIsTheBestScoresAtTheCap(t *testing.T) {
	contest := []round{{games: []history{{4, 8, 100}}}, {games: []history{{20}}}, {games: []history{{0, 4}}}}
	if result, moves := (format{moveCap: 2, games: 3, best: 2}).result(contest, 0); result != 28 || moves != 5 {
		t.Errorf("the result is %d in %d moves; want 28 in 5", result, moves)
	}
}

func TestLuckInAContestIsNotTakenForStrength(t *testing.T) {
	rounds := make([]round, 2)
	rounds[1].seed[0] = 1
	for player := range regulars {
		rounds[0].games = append(rounds[0].games, history{1000 * player})
		rounds[1].games = append(rounds[1].games, history{100 - player})
	}
	if got := measure(format{moveCap: noCap, games: 1, best: 1}, rounds, rounds, 0); got.correlation > -0.99 {
		t.Errorf("two opposite contests give %v; want -1", got)
	}
}

func TestTheReportHasEveryFormat(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole games")
	}
	var out strings.Builder
	report(&out, 1, 2)
	if text := out.String(); strings.Count(text, "±") != 2*len(formats) || strings.Contains(text, "NaN") {
		t.Errorf("the report is\n%s", text)
	}
}
