package training

import (
	"math"
	"slices"
	"testing"

	"twenty48/engine/solver/internal/ntuple"
)

func TestPruningKeepsWhatMattersMost(t *testing.T) {
	features := []weight{
		{value: 100, absErrorSum: 1},     // large but rarely used
		{value: -26, absErrorSum: 1000},  // small but often used
		{value: 4, absErrorSum: 1e9},     // rounds to nothing
		{value: 1e6, absErrorSum: 0.001}, // past what a file holds
	}
	small, rare, clamped := ntuple.Weight{Feature: 1, Units: -3}, ntuple.Weight{Units: 10}, ntuple.Weight{Feature: 3, Units: math.MaxInt16}
	for limit, want := range map[int][]ntuple.Weight{
		2: {small, clamped},
		9: {rare, small, clamped},
	} {
		if got := mostImportant(features, 10, limit); !slices.Equal(got, want) {
			t.Errorf("limit %d: kept %v, want %v", limit, got, want)
		}
	}
}
