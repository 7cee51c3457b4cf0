package solver

import (
	"context"
	"math"
	"math/rand/v2"

	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

// PlayOutMoves is the length of a play-out: a game that the solver plays on from a 4×4 move, with
// random new tiles. The network undervalues boards that its own play avoids, so a search alone
// would blame every other good style. Play-outs show what such a board is really worth.
const PlayOutMoves = 30

const (
	// playOutBatch is how many pairs of play-outs are made before the result is checked again.
	playOutBatch = 32
	// significance is how many standard errors a loss must exceed to count.
	significance = 2.5
	// crowdedEmpties is the most empty cells on a crowded board.
	crowdedEmpties = 2
	// A move is risky if it leaves a crowded board, and looking one move further finds less than
	// safeShare of its value.
	safeShare = 0.97
)

// foresight is how far a play-out looks ahead. One move is enough on a roomy board. On a crowded one
// it would lose games that a good player saves, and blame the move that led there.
type foresight uint8

const (
	quick    foresight = iota // two moves if the first choice is risky
	careful                   // and two on every crowded board, at about four times the work
	thorough                  // and three on crowded boards in the first thoroughMoves moves
)

const (
	thoroughMoves = 6
	// survivalBonus is what an empty cell is worth to a thorough play-out, in points. The network
	// gives an untidy board almost nothing, so on its own it would make no effort to save that game.
	survivalBonus = 30_000
)

// Risk is how often play-outs ended within [PlayOutMoves] moves, from 0 to 1.
type Risk struct {
	Played float64 // after the move in question
	Better float64 // after the better move
}

// survivalLoss is the share of the games that last after the better move, but not after the other.
func (r Risk) survivalLoss() float64 {
	if r.Better == 1 {
		return 0
	}
	return (r.Played - r.Better) / (1 - r.Better)
}

// unconfirmedLoss is the most that a move is said to lose on the network's word alone. It is below
// largeLoss, so a mistake must show in games that ended.
const unconfirmedLoss = 0.15

// trial says how many pairs of play-outs to make. Trials with different seeds are independent.
type trial struct {
	least, most int
	foresight   foresight
	seed        uint64
}

// A hint and a review screen every suspect move quickly. A review checks a loss with more foresight
// before it counts toward accuracy. Both check it with the most before they quote its risk.
var (
	screenTrial     = trial{least: playOutBatch, most: 6 * playOutBatch, foresight: quick, seed: 1}
	confirmTrial    = trial{least: playOutBatch, most: 4 * playOutBatch, foresight: careful, seed: 4}
	hintScreenTrial = trial{least: playOutBatch, most: 3 * playOutBatch, foresight: quick, seed: 1}
	hintTrial       = trial{least: 2 * playOutBatch, most: 2 * playOutBatch, foresight: thorough, seed: 2}
	listTrial       = trial{least: 6 * playOutBatch, most: 6 * playOutBatch, foresight: thorough, seed: 2}
)

// compare plays out some moves and a supposedly better one, whose play-outs serve for all of them.
// It confirms nothing more once ctx has ended, and nothing on a board that the network cannot take.
func (t trial) compare(ctx context.Context, board engine.Board, better engine.Direction, moves []engine.Direction, leastWorth float64) map[engine.Direction]finding {
	findings := map[engine.Direction]finding{}
	player, ok := newPlayOuts(board, t.seed, t.foresight)
	if !ok {
		return findings
	}
	defer player.release()
	for _, move := range moves {
		findings[move] = t.comparePair(ctx, player, better, move, leastWorth)
	}
	return findings
}

// comparePair adds play-outs until the answer is clear.
func (t trial) comparePair(ctx context.Context, player *playOuts, better, move engine.Direction, leastWorth float64) finding {
	var worths, gaps, betterRisk, playedRisk tally
	for ctx.Err() == nil {
		for range playOutBatch {
			afterBetter, afterMove := player.result(better, gaps.count), player.result(move, gaps.count)
			worths.add(afterBetter.points)
			gaps.add(afterBetter.points - afterMove.points)
			betterRisk.add(afterBetter.ended)
			playedRisk.add(afterMove.ended)
		}
		base := max(worths.mean(), leastWorth)
		loss, margin := gaps.mean()/base, significance*gaps.standardError()/base
		settled := math.Abs(loss-nearTie) > margin
		if gaps.count < t.least || !settled && gaps.count < t.most {
			continue
		}
		if loss > max(nearTie, margin) {
			risk := Risk{Played: playedRisk.mean(), Better: betterRisk.mean()}
			if t.foresight == thorough {
				loss = min(loss, max(unconfirmedLoss, risk.survivalLoss()))
			}
			return finding{loss: loss, points: gaps.mean(), worth: worths.mean(), risk: risk}
		}
		break
	}
	return finding{}
}

// playOuts plays on from one board. The board and a seed decide the new tiles, so the same calls give the same results.
type playOuts struct {
	learnedPosition
	first     [4]packed.Move
	random    *rand.Rand
	foresight foresight
	results   [4][]playOutResult // by first move
}

type playOutResult struct {
	points float64 // those made, plus those that the network expects after them
	ended  float64 // 1 if the game ended and 0 if not, so that a mean is a risk
}

// newPlayOuts reports false for a board that the network cannot take. Otherwise, release the result.
func newPlayOuts(board engine.Board, seed uint64, foresight foresight) (*playOuts, bool) {
	start, ok := packForNetwork(board)
	if !ok {
		return nil, false
	}
	p := &playOuts{
		learnedPosition: learnedPosition{model: loadModel(), cache: getCache(), budget: &budget{limit: math.MaxInt}},
		random:          rand.New(rand.NewPCG(uint64(start), seed)),
		foresight:       foresight,
	}
	if foresight == thorough {
		p.emptyCellBonus = survivalBonus
	}
	p.rules.Moves(start, &p.first)
	return p, true
}

// result returns play-out number n of a move, counted from 0, and plays it only the first time.
func (p *playOuts) result(first engine.Direction, n int) playOutResult {
	results := &p.results[first-engine.Left]
	for len(*results) <= n {
		*results = append(*results, p.playOut(first))
	}
	return (*results)[n]
}

func (p *playOuts) playOut(first engine.Direction) playOutResult {
	move := p.first[first-engine.Left]
	points := float64(move.Points)
	for played := range PlayOutMoves {
		var value float32
		if move, value = p.chooseMove(p.rules.Spawn(move.Slid, p.random), played); value == blocked {
			return playOutResult{points: points, ended: 1}
		}
		points += float64(move.Points)
	}
	return playOutResult{points: points + float64(p.expectedPoints(move.Slid))}
}

// chooseMove also returns the value of the board after the move, or blocked if there is no move.
func (p *playOuts) chooseMove(board packed.Board, played int) (packed.Move, float32) {
	var moves [4]packed.Move
	p.rules.Moves(board, &moves)
	switch crowded := p.crowded(board); {
	case crowded && p.foresight == thorough && played < thoroughMoves:
		return p.bestOf(board, &moves, 2)
	case crowded && p.foresight >= careful:
		return p.bestOf(board, &moves, 1)
	}
	move, expected := p.bestOf(board, &moves, 0)
	if expected != blocked && p.crowded(move.Slid) && p.afterSlide(move.Slid, 1) < safeShare*expected {
		return p.bestOf(board, &moves, 1)
	}
	return move, expected
}

func (p *playOuts) crowded(board packed.Board) bool {
	return p.rules.Empties(board).Count() <= crowdedEmpties
}

func (p *playOuts) bestOf(board packed.Board, moves *[4]packed.Move, depth int) (best packed.Move, expected float32) {
	expected = blocked
	for _, move := range moves {
		if move.Slid == board {
			continue
		}
		if value := p.afterSlide(move.Slid, depth); float32(move.Points)+value > float32(best.Points)+expected {
			best, expected = move, value
		}
	}
	return best, expected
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
