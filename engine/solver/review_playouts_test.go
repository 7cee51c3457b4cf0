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
	blamed := moveValues{1000, blocked, blocked, 100}
	options := estimatedOptions(t.Context(), board, analysis{blamed, blamed})
	if want := (Option{Direction: engine.Right, Grade: Good, Share: 1}); options[1] != want {
		t.Errorf("got %+v, want %+v", options[1], want)
	}
}

func TestAReviewCountsFarLessThanTheSearchClaimsAgainstAnotherStyle(t *testing.T) {
	game := newGame(t, 4, 1)
	var turns []engine.Turn
	for range 100 {
		move, err := HeuristicMove(t.Context(), game.Board)
		if err == nil {
			game, err = game.Play(move)
		}
		if err != nil {
			t.Fatal(err)
		}
		turns = append(turns, game.Last)
	}
	claimed := 0.0
	for _, turn := range turns {
		if loss := analyse(t.Context(), positionOf(turn.Before), twoMoves).deepest.loss(turn.Direction, 0); loss > nearTie {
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
		game.values = append(game.values, moveValues{10_000, float32(9800 - turn*37%moves), blocked, blocked})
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
