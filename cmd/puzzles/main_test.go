package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheDefaultSeedGivesTheStartOfTheEmbeddedFile(t *testing.T) {
	file, err := os.ReadFile("../../engine/puzzle/boards.txt")
	if err != nil {
		t.Fatal(err)
	}
	for seed, wantSame := range map[uint64]bool{defaultSeed: true, 1: false} {
		var week strings.Builder
		if err := writeWeeks(&week, newGenerator(seed), 1); err != nil {
			t.Fatal(err)
		}
		if got := week.String(); strings.Count(got, "\n") != 7 || strings.HasPrefix(string(file), got) != wantSame {
			t.Errorf("seed %d gives\n%s", seed, got)
		}
	}
}
