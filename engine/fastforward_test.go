package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twenty48/engine"
)

func TestFastForwardStarts(t *testing.T) {
	for name, test := range map[string]struct {
		board string
		want  []engine.Direction
	}{
		"with left":                        {". . . / . 2 . / . . .", []engine.Direction{engine.Left}},
		"with down if left is blocked":     {"2 . . / . . . / . . .", []engine.Direction{engine.Down}},
		"with right if both are blocked":   {". . . / . . . / 2 . .", []engine.Direction{engine.Right}},
		"with five empty cells":            {". 2 4 / . 8 16 / . . .", []engine.Direction{engine.Left}},
		"not with four empty cells":        {". 2 4 / . 8 16 / . . 32", nil},
		"not when up is the only way left": {". . . / . . . / 2 4 8", nil},
	} {
		moves := gameFrom(t, seedOf(1), parseBoard(t, test.board)).FastForward()
		if first := moves[:min(1, len(moves))]; !slices.Equal(first, test.want) {
			t.Errorf("%s: it plays %v", name, moves)
		}
	}
}

// mindlessMove is what follows the newest left or down, or 0 if only up is open.
func mindlessMove(board engine.Board, newest engine.Direction) engine.Direction {
	choices := []engine.Direction{engine.Left, engine.Down, engine.Right}
	if newest == engine.Left {
		choices = []engine.Direction{engine.Down, engine.Left, engine.Right}
	}
	if i := slices.IndexFunc(choices, board.CanMove); i >= 0 {
		return choices[i]
	}
	return 0
}

func TestFastForwardPlaysTheMindlessStretchAndNoMore(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 48))
	stops := map[string]int{}
	for n := range 300 {
		game := newGame(t, seedOf(n), engine.MinSize+n%6)
		for range n % 7 {
			game = play(t, game, randomMove(game, random))
		}
		moves, newest := game.FastForward(), engine.Down
		for i, direction := range moves {
			if want := mindlessMove(game.Board, newest); direction != want || game.Board.Empties() <= 4 {
				t.Fatalf("move %d of %v is played on %v, where %v is due", i+1, moves, game.Board, want)
			}
			if game = play(t, game, direction); direction != engine.Right {
				newest = direction
			}
		}
		switch {
		case len(moves) > 50:
			t.Fatalf("it makes %d moves", len(moves))
		case len(moves) == 50:
			stops["fifty moves"]++
		case game.Board.Empties() <= 4:
			stops["crowded"]++
		case mindlessMove(game.Board, newest) == 0:
			stops["only up"]++
		default:
			t.Fatalf("it stops early on %v, after %v", game.Board, moves)
		}
	}
	if len(stops) != 3 {
		t.Errorf("the games met only the stops %v", stops)
	}
}

func TestFastForwardStopsAtTheCap(t *testing.T) {
	game := newGame(t, seedOf(1), 8)
	game.Actions = engine.MaxActions - 3
	if moves := game.FastForward(); len(moves) != 3 {
		t.Errorf("with room for 3 actions it plays %v", moves)
	}
}
