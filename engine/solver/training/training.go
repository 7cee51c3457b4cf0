// Package training makes the files that the solver embeds: it solves 3×3, and teaches the 4×4 network by self-play.
package training

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

// Plan says how to train one network. Equal plans give equal weights.
type Plan struct {
	Size  int
	Seed  uint64
	Moves int // to learn from
	// Each game is taken back by up to Rewind moves and played on, Retries times.
	Retries, Rewind int
	// Optimism is what every board is worth at first. It makes the learner try what it has not seen.
	Optimism float32
	// Unit is the points to which weights are rounded, and Kept is how many are saved.
	// Together they set the size of the file.
	Unit, Kept int
}

// DefaultSeed is the seed of the embedded network.
const DefaultSeed = 2048

// Plans are those of the networks that the solver embeds. Only 4×4 has one.
func Plans() []Plan {
	return []Plan{
		{Size: 4, Seed: DefaultSeed, Moves: 560_000_000, Retries: 12, Rewind: 1500, Unit: 32, Kept: 4_000_000},
	}
}

// FileName is the name under which the solver looks for the network.
func (p Plan) FileName() string { return fmt.Sprintf("%dx%d.gz", p.Size, p.Size) }

// Progress covers the games since the last report.
type Progress struct {
	Moves     int // learned from so far
	Games     int
	MeanScore int // of play that looks one move ahead
}

const reports = 50

// Train carries out a plan on the caller's goroutine and returns the weights file.
func Train(ctx context.Context, plan Plan, report func(Progress)) ([]byte, error) {
	if plan.Size != ntuple.Size {
		return nil, fmt.Errorf("only size 4 has a network, not size %d", plan.Size)
	}
	if plan.Moves < 1 || plan.Unit < 1 || plan.Kept < 1 || plan.Retries > 0 && plan.Rewind < 1 {
		return nil, errors.New("a plan's moves, unit, kept weights and any rewind must be at least 1")
	}
	learner, err := learn(ctx, plan, report)
	if err != nil {
		return nil, err
	}
	return learner.pruned(plan.Unit, plan.Kept).Encode()
}

func learn(ctx context.Context, plan Plan, report func(Progress)) (*learner, error) {
	play := selfPlay{
		learner: newLearner(plan.Optimism),
		rules:   packed.NewRules(plan.Size),
		random:  rand.New(rand.NewPCG(plan.Seed, uint64(plan.Size))),
	}
	for play.moves < plan.Moves {
		games, score := 0, 0
		for until := min(play.moves+plan.Moves/reports+1, plan.Moves); play.moves < until; games++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			score += play.round(plan.Retries, plan.Rewind)
		}
		report(Progress{Moves: play.moves, Games: games, MeanScore: score / games})
	}
	return play.learner, nil
}
