package main

import (
	"errors"
	"math"
	"slices"

	"twenty48/cmd/strength/internal/judge"
	"twenty48/engine"
	"twenty48/engine/solver"
)

const (
	hintEvery = 10
	// safeMargin is how much more often than after another move the judge may lose after a safe one.
	safeMargin = 0.05
	// anchorTile is 64, the least top tile whose corner counts.
	anchorTile engine.Tile = 6
)

// measureHints has snakes of two styles, in the four corners by turns, play for 2048 on 4×4: without
// hints, and taking one every tenth move. It fails if hints cost wins beyond two standard errors,
// if they do not help the snakes that slip, or if over 1 in 100 leaves a corner that the judge finds safe to keep.
func measureHints(t trial) error {
	corners := cornerCheck{judge: judge.New(t.random.Uint64())}
	var failures []error
	slippersGain := 0.0
	for _, s := range []snake{{false, 0}, {true, 0}, {false, 0.005}, {true, 0.005}} {
		var alone, hinted sample
		for i := range t.games {
			own := t.inCorner(s, i%4)
			alone = append(alone, t.wins(own))
			hinted = append(hinted, t.wins(func(game engine.Game) engine.Direction {
				if game.Moves%hintEvery != hintEvery-1 {
					return own(game)
				}
				return corners.hint(game.Board)
			}))
		}
		gain, standardError := hinted.mean()-alone.mean(), math.Hypot(alone.standardError(), hinted.standardError())
		t.printf("%+v, %d games each: wins %.1f%% alone and %.1f%% with hints, %+.1f ± %.1f\n",
			s, t.games, 100*alone.mean(), 100*hinted.mean(), 100*gain, 100*standardError)
		if gain < -2*standardError {
			failures = append(failures, errors.New("hints cost a snake wins"))
		}
		if s.slipRate > 0 {
			slippersGain += gain
		}
	}
	t.printf("%d hints could keep the corner; %d left it, %d of them where the judge finds it safe to stay\n", corners.asked, corners.left, corners.needless)
	if slippersGain <= 0 {
		failures = append(failures, errors.New("hints do not help the snakes that slip"))
	}
	if 100*corners.needless > corners.asked {
		failures = append(failures, errors.New("over 1 hint in 100 leaves the corner for nothing"))
	}
	return errors.Join(failures...)
}

// wins plays one 4×4 game, and returns 1 if it reaches 2048 and 0 if not.
func (t trial) wins(choose player) float64 {
	if game, _ := t.play(4, engine.WinningTile, choose); game.Won() {
		return 1
	}
	return 0
}

// cornerCheck counts the hints on boards where a move keeps the top tile in a corner.
type cornerCheck struct {
	judge                 *judge.Judge
	asked, left, needless int
}

func (c *cornerCheck) hint(board engine.Board) engine.Direction {
	hint := must(solver.Hint(board)).Move
	var keeping []engine.Direction
	for _, move := range engine.Directions() {
		if slid, _, _ := board.Move(move); slid != board && cornered(board) && cornered(slid) {
			keeping = append(keeping, move)
		}
	}
	if len(keeping) > 0 {
		c.asked++
	}
	if len(keeping) > 0 && !slices.Contains(keeping, hint) {
		c.left++
		least := c.judge.Survival(board, hint) - safeMargin
		if slices.ContainsFunc(keeping, func(move engine.Direction) bool { return c.judge.Survival(board, move) > least }) {
			c.needless++
		}
	}
	return hint
}

func cornered(board engine.Board) bool {
	tiles, top := board.Tiles(), board.Top()
	return top >= anchorTile && slices.Contains([]engine.Tile{tiles[0], tiles[3], tiles[12], tiles[15]}, top)
}
