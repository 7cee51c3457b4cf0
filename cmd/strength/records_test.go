package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twenty48/engine/solver"
)

func TestExpertsGetAHigherAccuracyThanOtherPeople(t *testing.T) {
	const shared = "../../../shared"
	if _, err := os.Stat(shared); errors.Is(err, fs.ErrNotExist) {
		t.Skip("people's games are in ../shared, which is absent")
	}
	if testing.Short() {
		t.Skip("reviews four long games")
	}
	t.Parallel()
	accuracy := func(name string) float64 {
		turns, err := readRecord(filepath.Join(shared, "games", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		report, err := solver.Review(t.Context(), turns)
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: %.1f", name, report.Accuracy)
		return report.Accuracy
	}
	expert3, expert4, winner := accuracy("expert-3x3"), accuracy("expert-4x4"), max(accuracy("winner-4x4-a"), accuracy("winner-4x4-b"))
	if min(expert3, expert4) < 85 || expert4 < winner+10 {
		t.Error("both experts should get 85, and on 4×4 ten more than those who just made 2048")
	}
}

func TestAFaultyRecordIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"\r\n":                  "no moves",
		"000010100l 000010100x": "move 2",
		"00001010gl":            "hexadecimal",
		"00001010l":             "cells",
	} {
		path := filepath.Join(t.TempDir(), "game.txt")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readRecord(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", text, err, want)
		}
	}
}
