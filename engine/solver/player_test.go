package solver

import (
	"math/rand/v2"
	"testing"

	"twenty48/engine"
)

func parse(t testing.TB, text string) engine.Board {
	t.Helper()
	board, err := engine.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// player is a simulated player. Its searches count work and not time, so its games always repeat.
type player struct {
	effort      effort // 0 looks one move ahead; 3×3 is played perfectly
	randomShare float64
}

// twoMoves is enough effort to look two moves ahead with the network.
const twoMoves effort = 200

func newGame(t testing.TB, size int, seed byte) engine.Game {
	t.Helper()
	game, err := engine.NewGame(engine.Seed{seed}, size)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// play goes on to the end of the game, or for that many moves.
func (p player) play(t testing.TB, game engine.Game, moves int) (engine.Game, []engine.Turn) {
	t.Helper()
	random := rand.New(rand.NewChaCha8(game.Seed))
	var turns []engine.Turn
	for len(turns) < moves && !game.Over() {
		values, solved := exactValues(game.Board)
		if !solved {
			values = analyse(positionOf(game.Board), p.effort)
		}
		move := values.best()
		if random.Float64() < p.randomShare {
			legal := legalMoves(game.Board)
			move = legal[random.IntN(len(legal))]
		}
		var err error
		if game, err = game.Play(move); err != nil {
			t.Fatalf("%v on %v: %v", move, game.Board, err)
		}
		turns = append(turns, game.Last)
	}
	return game, turns
}

func legalMoves(board engine.Board) []engine.Direction {
	var legal []engine.Direction
	for _, move := range engine.Directions() {
		if board.CanMove(move) {
			legal = append(legal, move)
		}
	}
	return legal
}
