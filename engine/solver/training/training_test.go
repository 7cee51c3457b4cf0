// A learner has one goroutine, so the race detector has nothing to find here, and would need
// gigabytes to shadow its weights.
//go:build !race

package training

import (
	"context"
	"errors"
	"testing"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

func TestSelfPlayLearns(t *testing.T) {
	skipIfShort(t)
	var history []Progress
	plan := Plan{Size: 4, Seed: 1, Moves: 200_000, Retries: 2, Rewind: 20}
	if _, err := learn(t.Context(), plan, func(p Progress) { history = append(history, p) }); err != nil {
		t.Fatal(err)
	}
	first, last := history[0], history[len(history)-1]
	if last.Moves < plan.Moves || last.MeanScore < 2*first.MeanScore {
		t.Errorf("went from %+v to %+v; want all moves played and the score doubled", first, last)
	}
}

func TestTheSeedDecidesTheWeights(t *testing.T) {
	skipIfShort(t)
	stemsFrom := func(seed uint64) *[ntuple.Stems]weight {
		learner, err := learn(t.Context(), Plan{Size: 4, Seed: seed, Moves: 1000, Retries: 2, Rewind: 20}, func(Progress) {})
		if err != nil {
			t.Fatal(err)
		}
		stems := learner.stems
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
	learner := newLearner(3200)
	learner.learn([]packed.Move{{Slid: last, Points: 8}})
	var features ntuple.Features
	features.Read(last)
	if got := learner.value(&features); got != 0 {
		t.Errorf("value = %v, want 0", got)
	}
}

func TestTrainStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan := Plan{Size: 4, Moves: 10_000, Unit: 1, Kept: 1}
	if _, err := Train(ctx, plan, func(Progress) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v, want context.Canceled", err)
	}
}

func TestTrainRefusesImpossiblePlans(t *testing.T) {
	for _, plan := range []Plan{
		{Size: 3, Moves: 1, Unit: 1, Kept: 1},
		{Size: 4, Unit: 1, Kept: 1},
		{Size: 4, Moves: 1, Kept: 1},
		{Size: 4, Moves: 1, Unit: 1},
		{Size: 4, Moves: 1, Unit: 1, Kept: 1, Retries: 1},
	} {
		if _, err := Train(t.Context(), plan, nil); err == nil {
			t.Errorf("%+v: no error", plan)
		}
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("the learner's table takes seconds to set up")
	}
}
