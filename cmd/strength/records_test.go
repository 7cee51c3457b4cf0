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

func TestAnExpertGetsAHighAccuracyOn3x3(t *testing.T) {
	const shared = "../../../shared"
	if _, err := os.Stat(shared); errors.Is(err, fs.ErrNotExist) {
		t.Skip("people's games are in ../shared, which is absent")
	}
	if testing.Short() {
		t.Skip("reviews a long game")
	}
	turns, err := readRecord(filepath.Join(shared, "games", "expert-3x3.txt"))
	if err != nil {
		t.Fatal(err)
	}
	if report, err := solver.Review(t.Context(), turns, false); err != nil || report.Accuracy < 85 {
		t.Errorf("accuracy %.1f, error %v; want at least 85", report.Accuracy, err)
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
