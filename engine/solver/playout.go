package solver

import (
	"context"
	"math"
	"math/rand/v2"

	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

// The network undervalues boards that its own play avoids, so a search blames any other good style.
// Playing on for a while lets such a board show what it is worth.
const (
	playOutMoves = 30
	// playOutBatch is how many pairs of play-outs come between two looks at the evidence.
	playOutBatch = 32
	// sureness is how many standard errors make a difference real.
	sureness = 2.5
)

// trial says how many pairs of play-outs to make. Trials with different seeds are independent.
type trial struct {
	least, most int
	seed        uint64
}

var (
	firstTrial  = trial{least: playOutBatch, most: 6 * playOutBatch, seed: 1}
	secondTrial = trial{least: 12 * playOutBatch, most: 12 * playOutBatch, seed: 2}
)

// compare plays out a move beside a supposedly better one, until the answer is clear. It confirms
// nothing if ctx ends first, or on a board that the network cannot take.
func (t trial) compare(ctx context.Context, board engine.Board, better, move engine.Direction, leastStake float64) finding {
	start, ok := packForNetwork(board)
	if !ok {
		return finding{}
	}
	model := loadModel()
	var moves [4]packed.Move
	model.rules.Moves(start, &moves)
	random := rand.New(rand.NewPCG(uint64(start), t.seed))

	var worths, gaps tally
	for ctx.Err() == nil {
		for range playOutBatch {
			worth := model.playOut(moves[better-engine.Left], random)
			worths.add(worth)
			gaps.add(worth - model.playOut(moves[move-engine.Left], random))
		}
		stake := max(worths.mean(), leastStake)
		loss, margin := gaps.mean()/stake, sureness*gaps.standardError()/stake
		settled := gaps.count >= t.least && math.Abs(loss-nearTie) > margin
		if !settled && gaps.count < t.most {
			continue
		}
		if loss > max(nearTie, margin) {
			return finding{loss: loss, points: gaps.mean(), worth: worths.mean()}
		}
		break
	}
	return finding{}
}

// playOut makes a move and plays on, looking one move ahead. It returns the points made, and those
// that the network expects after them.
func (m model) playOut(move packed.Move, random *rand.Rand) float64 {
	points, expected := float64(move.Points), float32(0)
	var moves [4]packed.Move
	for range playOutMoves {
		board := m.rules.Spawn(move.Slid, random)
		m.rules.Moves(board, &moves)
		best := float32(blocked)
		for _, next := range &moves {
			if next.Slid == board {
				continue
			}
			if value := max(0, m.network.Value(next.Slid)); float32(next.Points)+value > best {
				move, expected, best = next, value, float32(next.Points)+value
			}
		}
		if best == blocked {
			return points
		}
		points += float64(move.Points)
	}
	return points + float64(expected)
}

// tally sums up measurements as they come.
type tally struct {
	count        int
	sum, squares float64
}

func (t *tally) add(x float64) {
	t.count++
	t.sum += x
	t.squares += x * x
}

func (t *tally) mean() float64 { return t.sum / float64(t.count) }

// standardError is the uncertainty of the mean.
func (t *tally) standardError() float64 {
	n := float64(t.count)
	return math.Sqrt(max(0, t.squares-t.sum*t.mean()) / (n * (n - 1)))
}
