package main

import (
	"io"
	"math"
	"strings"
	"testing"

	"twenty48/engine"
)

func output(t *testing.T, args string) string {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), strings.Fields(args), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	play := func(seed uint64) engine.Board {
		game, _, err := bench{seed: seed}.newPlayer(4, bySolver, casualShare).playGame(t.Context(), 100)
		if err != nil {
			t.Fatal(err)
		}
		return game.Board
	}
	if first, again, other := play(1), play(1), play(2); first != again || first == other {
		t.Errorf("seed 1 gave %v and %v, seed 2 gave %v", first, again, other)
	}
}

func TestOnlyNamedMeasurementsRun(t *testing.T) {
	out := output(t, "-size 5 -n 2 hint memory")
	if !strings.Contains(out, "hint 5×5: 2 boards") || !strings.Contains(out, "live heap") || strings.Contains(out, "play") {
		t.Errorf("got:\n%s", out)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, args := range []string{"-size 9", "-n -1", "plays", "play -n 1", "-games 1", "-records nowhere"} {
		if err := run(t.Context(), strings.Fields(args), io.Discard); err == nil {
			t.Errorf("%q: no error", args)
		}
	}
}

func TestSampleFigures(t *testing.T) {
	s := sample{5, 1, 5, 5}
	got := [...]float64{s.mean(), s.standardError(), s.quantile(0), s.quantile(0.25), s.quantile(0.99), s.shareFrom(5)}
	if want := [...]float64{4, 1, 1, 1, 5, 0.75}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRankCorrelation(t *testing.T) {
	scores := sample{10, 200, 3000, 40_000, 500_000}
	for want, accuracies := range map[float64]sample{1: {1, 2, 3, 4, 99}, -1: {5, 4, 3, 2, 1}, 0.9: {1, 3, 2, 4, 5}, 0: {1, 2, 2, 2, 1}} {
		if got := rankCorrelation(scores, accuracies); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", accuracies, got, want)
		}
	}
}

func TestASnakeOutscoresLeftAndDown(t *testing.T) {
	score := func(s style) int {
		game, _, err := bench{seed: 1}.newPlayer(4, s, 0).playGame(t.Context(), 1000)
		if err != nil {
			t.Fatal(err)
		}
		return game.Score
	}
	if rote, planned := score(leftAndDown), score(snake(2)); rote < 500 || planned < 2*rote {
		t.Errorf("left and down scored %d, and the snake %d", rote, planned)
	}
}
