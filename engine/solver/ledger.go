package solver

import (
	"math"

	"twenty48/engine"
)

// Ledger accounts for a score, to the point: it is Perfect − GivenAway + Luck − Unplayed.
type Ledger struct {
	Perfect   int // what perfect play averages from the opening board
	GivenAway int // by the moves
	Luck      int // what the new tiles gave, or below zero took
	Unplayed  int // still to be had when the player stopped; 0 for a game played to its end
}

// Ledger accounts for the score of the reviewed game. It reports false unless the game is 3×3.
func (r *Report) Ledger(game engine.Game) (Ledger, bool) {
	if len(r.Outlooks) == 0 {
		return Ledger{}, false
	}
	ledger := Ledger{Perfect: rounded(r.perfect), GivenAway: rounded(r.givenAway)}
	if !game.Over() {
		ledger.Unplayed = rounded(r.Outlooks[len(r.Outlooks)-1]) - game.Score
	}
	// Only moves and new tiles change the expected score, so the remainder is luck.
	ledger.Luck = game.Score + ledger.Unplayed + ledger.GivenAway - ledger.Perfect
	return ledger, true
}

func rounded(points float64) int { return int(math.Round(points)) }
