package engine_test

import (
	"math/rand/v2"
	"testing"

	"twenty48/engine"
)

func TestForwardSaysWhyItWouldNotStart(t *testing.T) {
	for board, want := range map[string]engine.ForwardStop{
		"64 32 8 2 / 4 2 4 . / . . . . / 2 . . .":     engine.ForwardReady,
		"64 32 8 2 / 4 2 4 . / 2 . . . / 4 . . .":     engine.ForwardCrowded,
		"64 64 . . / . . . . / . . . . / . . . .":     engine.ForwardReady,
		"128 . . 128 / . . . . / . . . . / . . . .":   engine.ForwardBigMerge,
		"1024 . . . / 1024 . . . / . 2 . . / . . . .": engine.ForwardBigMerge,
		"256 128 128 . / . . . . / . . . . / . . . .": engine.ForwardReady,
		"512 64 8 . / 4 . . . / . . . . / . . . .":    engine.ForwardCorner,
		"512 64 8 2 / . . . . / . . . . / . . . .":    engine.ForwardCorner,
	} {
		if got := parseBoard(t, board).ForwardStop(); got != want {
			t.Errorf("%s: got %d, want %d", board, got, want)
		}
	}
}

func TestForwardGathersAtTheWallOfTheLargestTiles(t *testing.T) {
	for board, want := range map[string]engine.Direction{
		"512 64 . 8 / . . 2 . / . . . . / . . . .":  engine.Left,
		"512 64 8 . / . . . . / 2 . . . / . . . .":  engine.Up,
		"512 64 8 4 / . 2 16 . / . . . . / . . . .": engine.Right,
		"512 64 8 4 / . 16 2 . / . . . . / . . . .": engine.Left,
		"512 64 8 4 / 16 2 . . / . . . . / . . . .": engine.Right,
		". . . . / . . . 8 / . 2 . 64 / . . . 512":  engine.Down,
		". . . 4 / . . 16 8 / . . 2 64 / . . . 512": engine.Up,
	} {
		if moves := gameFrom(t, seedOf(1), parseBoard(t, board)).Forward(); len(moves) == 0 || moves[0] != want {
			t.Errorf("%s: plays %v, want %v first", board, moves, want)
		}
	}
}

func TestForwardKeepsItsPromises(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 48))
	stops := map[engine.ForwardStop]int{}
	for n := range 30 {
		game := newGame(t, seedOf(n), engine.MinSize+n%6)
		for !game.Over() && game.Moves < 600 {
			moves, stop := game.Forward(), game.Board.ForwardStop()
			crowded := game.Board.Empties() < engine.ForwardEmpties(game.Board.Size())
			if (len(moves) > 0) != (stop == engine.ForwardReady) || crowded != (stop == engine.ForwardCrowded) || len(moves) > engine.FastForwardMoves {
				t.Fatalf("%v: stop %d, yet it plays %v", game.Board, stop, moves)
			}
			stops[stop]++
			for _, move := range moves {
				before := game.Board
				game = play(t, game, move)
				if top := game.Board.Top(); top > before.Top() && top.Value() >= 256 || game.Over() {
					t.Fatalf("%v led from %v to %v", move, before, game.Board)
				}
				if before.Top().Value() >= 256 && topInCorner(before) && !topInCorner(game.Board) {
					t.Fatalf("%v pulled the top tile from its corner on %v", move, before)
				}
			}
			game = play(t, game, randomMove(game, random))
		}
	}
	if stops[engine.ForwardReady] < 100 || stops[engine.ForwardBigMerge] == 0 {
		t.Errorf("the games met only the stops %v", stops)
	}
}

func topInCorner(board engine.Board) bool {
	last := board.Size() - 1
	return board.Top() == max(board.At(engine.Cell{}), board.At(engine.Cell{Row: last}),
		board.At(engine.Cell{Column: last}), board.At(engine.Cell{Row: last, Column: last}))
}

func TestForwardStopsAtTheCap(t *testing.T) {
	game := newGame(t, seedOf(1), 8)
	game.Actions = engine.MaxActions - 1
	if moves := game.Forward(); len(moves) != 1 {
		t.Errorf("with room for 1 action it plays %v", moves)
	}
}

func TestForwardStopAllocatesNothing(t *testing.T) {
	board := parseBoard(t, "512 64 8 4 / 16 2 . . / . . . . / . . . .")
	if allocations := testing.AllocsPerRun(10, func() { board.ForwardStop() }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
