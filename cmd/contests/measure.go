package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"twenty48/cmd/internal/simplayer"
	"twenty48/engine"
)

var slipRates = []float64{0, 0.01, 0.03}

// regulars are four kinds of snake, each with every slip rate. The one-move snakes come first.
var regulars = func() (all []simplayer.Player) {
	for _, player := range []simplayer.Player{{Lookahead: 1}, {Lookahead: 2}, {Lookahead: 2, Careful: true}, {Lookahead: 3, Careful: true}} {
		for _, slipRate := range slipRates {
			player.Style, player.SlipRate = simplayer.Snake, slipRate
			all = append(all, player)
		}
	}
	return all
}()

// history is a game's score after each move, so that one game serves every move cap.
type history []int

func (h history) until(moveCap int) (score, moves int) {
	moves = min(moveCap, len(h))
	return h[moves-1], moves
}

// round is each regular's whole game on one seed.
type round struct {
	seed  engine.Seed
	games []history
}

func playRounds(size, count int, random *rand.Rand) []round {
	rounds := make([]round, count)
	for i := range rounds {
		binary.BigEndian.PutUint64(rounds[i].seed[:], random.Uint64())
		for _, player := range regulars {
			var scores history
			for game, _ := engine.NewGame(rounds[i].seed, size); !game.Over(); {
				game, _ = game.Play(player.Move(game.Board, random))
				scores = append(scores, game.Score)
			}
			rounds[i].games = append(rounds[i].games, scores)
		}
	}
	return rounds
}

// meanScores is each regular's strength. It leaves out the contest's own games, whose luck would
// otherwise count on both sides of the correlation.
func meanScores(rounds, contest []round) (means []float64) {
	for player := range regulars {
		var scores []float64
		for _, r := range rounds {
			if !slices.ContainsFunc(contest, func(own round) bool { return own.seed == r.seed }) {
				score, _ := r.games[player].until(noCap)
				scores = append(scores, float64(score))
			}
		}
		means = append(means, mean(scores))
	}
	return means
}

// result is a regular's result in a contest, and the moves that it took.
func (f format) result(contest []round, player int) (result, moves int) {
	var scores []int
	for _, r := range contest {
		score, played := r.games[player].until(f.moveCap)
		scores, moves = append(scores, score), moves+played
	}
	slices.Sort(scores)
	for _, score := range scores[f.games-f.best:] {
		result += score
	}
	return result, moves
}

type measurement struct {
	correlation, standardError float64
	medianMoves                int
}

func (m measurement) String() string {
	return fmt.Sprintf("%.2f ± %.2f %4d moves", m.correlation, m.standardError, m.medianMoves)
}

// measure splits the rounds into contests among the regulars from firstPlayer on.
func measure(f format, rounds, strengthRounds []round, firstPlayer int) measurement {
	var correlations []float64
	var allMoves []int
	for contest := range slices.Chunk(rounds, f.games) {
		var results []float64
		for player := firstPlayer; player < len(regulars); player++ {
			result, moves := f.result(contest, player)
			results, allMoves = append(results, float64(result)), append(allMoves, moves)
		}
		correlations = append(correlations, rankCorrelation(meanScores(strengthRounds, contest)[firstPlayer:], results))
	}
	slices.Sort(allMoves)
	variance := covariance(correlations, correlations)
	return measurement{mean(correlations), math.Sqrt(variance / float64(len(correlations))), allMoves[len(allMoves)/2]}
}
