package solver

import (
	"math"
	"slices"
	"testing"

	"twenty48/engine"
)

func TestPlayOutsClearAMoveThatASearchBlamesWrongly(t *testing.T) {
	// The board is its own mirror image, so left and right are worth the same.
	board := parse(t, ". . . . / 2 . . 2 / 16 8 8 16 / 64 128 128 64")
	game := valuedGame{turns: []engine.Turn{{Before: board, Direction: engine.Right}}, values: []moveValues{{1000, blocked, blocked, 100}}}
	if loss := game.confirmedLoss(t.Context(), game.suspects(fullReview), 0); loss != 0 {
		t.Errorf("right is said to lose %v", loss)
	}
}

func TestAReviewCountsFarLessThanTheSearchClaimsAgainstAnotherStyle(t *testing.T) {
	game := newGame(t, 4, 1)
	var turns []engine.Turn
	for range 100 {
		var err error
		if game, err = game.Play(homeOf(game.Board).ranking()[0]); err != nil {
			t.Fatal(err)
		}
		turns = append(turns, game.Last)
	}
	claimed := 0.0
	for _, turn := range turns {
		if loss := analyse(positionOf(turn.Before), twoMoves).loss(turn.Direction, fewPoints); loss > nearTie {
			claimed += loss / float64(len(turns))
		}
	}
	everySuspect := lightReview
	everySuspect.worst = len(turns)
	if got := mustReview(t, turns, everySuspect).Accuracy; claimed == 0 || got < accuracy(claimed/2) {
		t.Errorf("accuracy %.1f, where the search alone would give %.1f", got, accuracy(claimed))
	}
}

func TestALongGameIsSampledWithoutLosingItsWorstMovesOrItsTotal(t *testing.T) {
	const moves = 5000
	game := valuedGame{turns: slices.Repeat([]engine.Turn{{Direction: engine.Up}}, moves)}
	total := 0.0
	for turn := range moves {
		game.values = append(game.values, moveValues{10_000, float64(9800 - turn*37%moves), blocked, blocked})
		total += game.loss(turn)
	}
	suspects, estimate := game.suspects(fullReview), 0.0
	for _, s := range suspects {
		estimate += s.standsFor * game.loss(s.turn)
	}
	if worst := game.loss(suspects[0].turn); len(suspects) != fullReview.worst+fullReview.sampled || worst != 0.5199 || math.Abs(estimate/total-1) > 0.01 {
		t.Errorf("%d suspects, the worst losing %v, stand for %.0f of %.0f", len(suspects), worst, estimate, total)
	}
}

func TestAccuracyIsOnALogScale(t *testing.T) {
	if none, utter := accuracy(0), accuracy(1); none != 100 || utter != 0 {
		t.Errorf("the scale runs from %v to %v", none, utter)
	}
	if first, second := accuracy(0.01)-accuracy(0.02), accuracy(0.02)-accuracy(0.04); first < 10 || math.Abs(first-second) > 1 {
		t.Errorf("one doubling of the loss costs %.1f, and the next %.1f", first, second)
	}
}
