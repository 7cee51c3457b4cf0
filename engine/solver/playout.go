package solver

import (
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
	// playOutBatch is how many play-outs of each move are made before the result is checked again.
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

// Each use of play-outs has its own seed, so that one can check another.
const (
	screenSeed = iota + 1
	riskSeed
	confirmSeed
	lastSeed
)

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

// newPlayOuts starts from a board that [packForNetwork] took. Release the result.
func newPlayOuts(start packed.Board, seed uint64, foresight foresight) *playOuts {
	p := &playOuts{
		learnedPosition: learnedPosition{model: loadModel(), cache: getCache(), budget: &budget{limit: math.MaxInt}},
		random:          rand.New(rand.NewPCG(uint64(start), seed)),
		foresight:       foresight,
	}
	if foresight == thorough {
		p.emptyCellBonus = survivalBonus
	}
	p.rules.Moves(start, &p.first)
	return p
}

// result returns play-out number n of a move, counted from 0, and plays it only the first time.
func (p *playOuts) result(first engine.Direction, n int) playOutResult {
	results := &p.results[first-engine.Left]
	for len(*results) <= n {
		*results = append(*results, p.playOut(first))
	}
	return (*results)[n]
}

// risk is the share of a move's first play-outs that ended the game.
func (p *playOuts) risk(first engine.Direction, count int) float64 {
	ended := 0.0
	for n := range count {
		ended += p.result(first, n).ended
	}
	return ended / float64(count)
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
