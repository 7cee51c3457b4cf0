package training

import (
	"math/rand/v2"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

// shortestRewind skips the last moves, as the game is already lost there.
const shortestRewind = 20

// selfPlay has a learner play games and learn from each.
type selfPlay struct {
	learner *learner
	rules   *packed.Rules
	random  *rand.Rand
	game    []packed.Move // the latest, from its first move; its memory is reused
	moves   int           // learned from so far
}

// round plays a game, and returns its score. It then rewinds the ending and replays it several
// times. Openings are soon learned, so this spends more training where games are lost.
func (s *selfPlay) round(retries, rewind int) (score int) {
	s.game = s.game[:0]
	s.playOn(s.rules.Spawn(0, s.random))
	for _, move := range s.game {
		score += int(move.Points)
	}
	for range retries {
		kept := len(s.game) - shortestRewind - s.random.IntN(rewind)
		if kept < 1 {
			break
		}
		s.game = s.game[:kept]
		s.playOn(s.game[kept-1].Slid)
	}
	return score
}

// playOn finishes the game, and learns from the new moves.
func (s *selfPlay) playOn(slid packed.Board) {
	first := len(s.game)
	for {
		move, ok := s.bestMove(s.rules.Spawn(slid, s.random))
		if !ok {
			break
		}
		s.game, slid = append(s.game, move), move.Slid
	}
	s.learner.learn(s.game[first:])
	s.moves += len(s.game) - first
}

func (s *selfPlay) bestMove(board packed.Board) (best packed.Move, ok bool) {
	var moves [4]packed.Move
	s.rules.Moves(board, &moves)
	// Reading all features before any weight lets the processor fetch many weights at once.
	var features [len(moves)]ntuple.Features
	legal := moves[:0]
	for _, move := range moves {
		if move.Slid != board {
			features[len(legal)].Read(move.Slid)
			legal = append(legal, move)
		}
	}
	var bestValue float32
	for i, move := range legal {
		if value := float32(move.Points) + s.learner.value(&features[i]); i == 0 || value > bestValue {
			best, bestValue = move, value
		}
	}
	return best, len(legal) > 0
}
