// Package training makes the files that the solver embeds: it solves 3×3, and teaches the 4×4 network by self-play.
package training

import (
	"math/rand/v2"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

// Plan says how to train the network. Equal plans give equal weights.
type Plan struct {
	Seed  uint64
	Moves int // to learn from
	// Each game is taken back by up to rewind moves and played on, retries times.
	retries, rewind int
}

// EmbeddedPlan is that of the network that the solver embeds.
var EmbeddedPlan = Plan{Seed: 2048, Moves: 560_000_000, retries: 12, rewind: 1500}

// The points to which weights are rounded, and how many are saved. Together they set the size of the file.
const weightUnit, keptWeights = 32, 4_000_000

// Progress covers the games since the last report.
type Progress struct {
	Moves     int // learned from so far
	Games     int
	MeanScore int // of play that looks one move ahead
}

const reports = 50

// Train carries out a plan on the caller's goroutine and returns the weights file.
func Train(plan Plan, report func(Progress)) ([]byte, error) {
	return learn(plan, report).pruned(weightUnit, keptWeights).Encode()
}

func learn(plan Plan, report func(Progress)) *learner {
	play := selfPlay{learner: newLearner(), rules: packed.NewRules(ntuple.Size), random: rand.New(rand.NewPCG(plan.Seed, ntuple.Size))}
	for play.moves < plan.Moves {
		games, score := 0, 0
		for until := min(play.moves+plan.Moves/reports+1, plan.Moves); play.moves < until; games++ {
			score += play.round(plan.retries, plan.rewind)
		}
		report(Progress{Moves: play.moves, Games: games, MeanScore: score / games})
	}
	return play.learner
}
