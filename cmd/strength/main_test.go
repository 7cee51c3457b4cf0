package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
)

func output(t *testing.T, args string) string {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), strings.Fields(args), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheSeedDecidesTheScore(t *testing.T) {
	score := func(seed string) string {
		return regexp.MustCompile(`mean score \d+`).FindString(output(t, "-size 3 -n 1 -seed "+seed+" play"))
	}
	if first, again, other := score("1"), score("1"), score("2"); first != again || first == other {
		t.Errorf("seed 1 gave %q and %q, seed 2 gave %q", first, again, other)
	}
}

func TestOnlyNamedMeasurementsRun(t *testing.T) {
	out := output(t, "-size 5 -n 2 hint memory")
	if !strings.Contains(out, "hint 5×5: 2 boards") || !strings.Contains(out, "live heap") || strings.Contains(out, "play") {
		t.Errorf("got:\n%s", out)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, args := range []string{"-size 9", "-n -1", "plays", "play -n 1", "-games 1"} {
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
