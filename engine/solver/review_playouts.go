package solver

import (
	"context"

	"twenty48/engine"
)

// reviewEffort says how hard a 4×4 review looks. Each part is bounded, so a longer game takes no longer.
type reviewEffort struct {
	search     effort // shared by all moves
	searchMove effort // the most for one move
	worst      int    // how many of the worst-looking moves are played out
	sampled    int    // and how many of the other suspects, to stand for them all
	retried    int    // how many of the largest losses get a last trial
}

var fullReview = reviewEffort{search: 4_000_000, searchMove: 8_000, worst: 50, sampled: 80, retried: 6}

// healthyRisk is the most risk at which a game is still expected to go on.
const healthyRisk = 0.25

// reviewByPlayOuts searches every move of a 4×4 game, and counts only the losses that play-outs
// confirm. It plays out each move of the ending too, however sound that looks.
func reviewByPlayOuts(ctx context.Context, turns []engine.Turn, allowed reviewEffort) (Report, findings) {
	ending := endingStart(turns)
	game := valueGame(ctx, turns, func(turn int) moveValues {
		perMove := allowed.searchMove
		if turn < ending {
			perMove = min(perMove, allowed.search/effort(len(turns)))
		}
		return analyse(positionOf(turns[turn].Before), perMove)
	})
	found := findings{gaugeAt: func(turn int) gauge { return gaugeOf(turns[turn].Before) }}
	suspects := game.suspects(allowed)
	totalLoss := game.confirmedLoss(ctx, suspects, allowed.retried)
	for _, s := range suspects {
		if s.turn < ending {
			found.follow(s.turn, s.cost)
		}
	}
	for turn := ending; turn < len(turns) && ctx.Err() == nil; turn++ {
		cost := roughCost(turns[turn])
		found.follow(turn, cost)
		if cost.Risk <= healthyRisk {
			found.lastHealthy = turn + 1
		}
	}
	return Report{Accuracy: accuracy(totalLoss / float64(len(turns)))}, found
}

// follow makes a lead of a move that seems to have added real risk.
func (f *findings) follow(turn int, cost Cost) {
	if cost.addedRisk() >= realRisk {
		f.leads = append(f.leads, lead{turn: turn, size: cost.addedRisk(), couldLose: true})
	}
}

// roughCost compares a move with the safest one by a few play-outs. A board that the network cannot take costs nothing.
func roughCost(turn engine.Turn) Cost {
	const count = 2 * playOutBatch
	start, ok := packForNetwork(turn.Before)
	if !ok {
		return Cost{}
	}
	player := newPlayOuts(start, confirmSeed, careful)
	defer player.release()
	risk := player.risk(turn.Direction, count)
	cost := Cost{Risk: risk, BetterRisk: risk}
	for _, move := range engine.Directions() {
		if risk >= realRisk && turn.Before.CanMove(move) {
			cost.BetterRisk = min(cost.BetterRisk, player.risk(move, count))
		}
	}
	return cost
}
