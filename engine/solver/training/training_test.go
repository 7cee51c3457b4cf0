// A learner has one goroutine, so the race detector has nothing to find here, and would need
// gigabytes to shadow its weights.
//go:build !race

package training

import (
	"testing"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

func TestSelfPlayLearns(t *testing.T) {
	skipIfShort(t)
	var history []Progress
	plan := Plan{Seed: 1, Moves: 200_000, retries: 2, rewind: 20}
	learn(plan, func(p Progress) { history = append(history, p) })
	first, last := history[0], history[len(history)-1]
	if last.Moves < plan.Moves || last.MeanScore < 2*first.MeanScore {
		t.Errorf("went from %+v to %+v; want all moves played and the score doubled", first, last)
	}
}

func TestTheSeedDecidesTheWeights(t *testing.T) {
	skipIfShort(t)
	stemsFrom := func(seed uint64) *[ntuple.Stems]weight {
		stems := learn(Plan{Seed: seed, Moves: 1000, retries: 2, rewind: 20}, func(Progress) {}).stems
		return &stems
	}
	first := stemsFrom(1)
	if *first != *stemsFrom(1) {
		t.Error("one seed gave different weights")
	}
	if *first == *stemsFrom(2) {
		t.Error("two seeds gave the same weights")
	}
}

func TestLastSlideOfAGameLearnsThatNothingFollows(t *testing.T) {
	skipIfShort(t)
	const last packed.Board = 0x0123_4567_89ab_cde0
	learner := newLearner()
	for i := range learner.stems {
		learner.stems[i].value = 100
	}
	learner.learn([]packed.Move{{Slid: last, Points: 8}})
	var features ntuple.Features
	features.Read(last)
	if got := learner.value(&features); got != 0 {
		t.Errorf("value = %v, want 0", got)
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("the learner's table takes seconds to set up")
	}
}
