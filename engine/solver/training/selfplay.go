package training

import (
	"math/rand/v2"

	"twenty48/engine"
	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

const (
	// restarts is how often a game is taken up again from its middle. Openings are soon learned,
	// while the large tiles that decide the score come up only at the end of a good game.
	restarts = 3
	// shortestRestart is the length below which a game's middle is as lost as its end.
	shortestRestart = 10
)

// selfPlay makes a learner play against chance and learn from each game.
type selfPlay struct {
	learner *learner
	rules   *packed.Rules
	random  *rand.Rand
	game    []packed.Move // the latest; its memory is reused
	moves   int           // learned from so far
}

// round plays a whole game and its restarts. It returns the whole game's score.
func (s *selfPlay) round() (score int) {
	s.playFrom(s.spawn(0))
	for _, move := range s.game {
		score += int(move.Points)
	}
	for i := 0; i < restarts && len(s.game) > shortestRestart; i++ {
		s.playFrom(s.game[len(s.game)/2].Slid)
	}
	return score
}

func (s *selfPlay) playFrom(slid packed.Board) {
	s.game = s.game[:0]
	for {
		move, ok := s.bestMove(s.spawn(slid))
		if !ok {
			break
		}
		s.game, slid = append(s.game, move), move.Slid
	}
	s.learner.learn(s.game)
	s.moves += len(s.game)
}

func (s *selfPlay) bestMove(board packed.Board) (best packed.Move, ok bool) {
	var moves [4]packed.Move
	s.rules.Moves(board, &moves)
	// Reading all features before any weight lets the processor fetch many weights at once.
	var features [len(moves)]ntuple.Features
	legal := moves[:0]
	for _, move := range moves {
		if move.Slid != board {
			features[len(legal)].Read(s.learner.size, move.Slid)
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

func (s *selfPlay) spawn(slid packed.Board) packed.Board {
	cells := s.rules.Empties(slid)
	for range s.random.IntN(cells.Count()) {
		cells = cells.Rest()
	}
	tile := engine.Tile(1)
	if s.random.Float64() < packed.FourChance {
		tile = 2
	}
	return slid.With(cells, tile)
}
