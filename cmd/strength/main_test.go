package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"twenty48/engine"
)

func seeded(seed uint64) trial {
	return trial{out: new(strings.Builder), random: rand.New(rand.NewPCG(seed, 0)), games: 1}
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	play := func(seed uint64) engine.Board {
		trial := seeded(seed)
		game, _ := trial.play(4, anchorTile, trial.inCorner(snake{slipRate: 0.1}, 0))
		return game.Board
	}
	if first, again, other := play(1), play(1), play(2); first != again || first == other {
		t.Errorf("seed 1 gave %v and %v, seed 2 gave %v", first, again, other)
	}
}

func TestASnakeBuildsTowardItsOwnCorner(t *testing.T) {
	trial := seeded(1)
	for corner, cell := range []int{0, 3, 12, 15} {
		for _, s := range []snake{{}, {hasty: true}} {
			_, turns := trial.play(4, 8, trial.inCorner(s, corner))
			away := slices.DeleteFunc(slices.Clone(turns), func(turn engine.Turn) bool { return turn.Before.Tiles()[cell] == turn.Before.Top() })
			if 2*len(away) > len(turns) {
				t.Errorf("%+v: the top tile was out of corner %d on %d of %d boards", s, corner, len(away), len(turns))
			}
		}
	}
}
