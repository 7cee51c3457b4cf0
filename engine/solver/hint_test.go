package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"twenty48/engine"
)

func endedContext(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

// randomBoard has any fill and tiles of any size, most of which no game would bring together.
func randomBoard(t *testing.T, random *rand.Rand, size int) engine.Board {
	t.Helper()
	top, fill := 1+random.IntN(int(engine.LargestTile)), 0.5+random.Float64()
	tiles := make([]engine.Tile, size*size)
	for i := range tiles {
		if random.Float64() < fill {
			tiles[i] = engine.Tile(1 + random.IntN(top))
		}
	}
	board, err := engine.BoardOfTiles(size, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func checkHint(ctx context.Context, t *testing.T, board engine.Board) {
	t.Helper()
	options, err := Hint(ctx, board)
	if board.Stuck() {
		if !errors.Is(err, ErrStuck) {
			t.Errorf("%v: err = %v, want ErrStuck", board, err)
		}
		return
	}
	var moves []engine.Direction
	ceiling := 1.0
	for i, option := range options {
		first := i == 0
		inOrder := option.Share >= 0 && option.Share <= ceiling && (!first || option.Share == 1)
		if !inOrder || first && option.Grade != Best || option.Grade == Best && option.Share != 1 || option.Grade >= Weaker && option.Share == 1 {
			t.Errorf("%v: option %d of %v is out of order", board, i, options)
		}
		moves, ceiling = append(moves, option.Direction), option.Share
	}
	slices.Sort(moves)
	if want := legalMoves(board); err != nil || !slices.Equal(moves, want) {
		t.Errorf("%v: moves %v, error %v; want %v", board, moves, err, want)
	}
}

func TestHintListsTheLegalMovesBestFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 1; size <= engine.MaxSize; size++ {
		for range 5 {
			checkHint(t.Context(), t, randomBoard(t, random, size))
		}
	}
}

func TestHintAnswersAfterItsContextEnded(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for size := 1; size <= engine.MaxSize; size++ {
		for range 100 {
			checkHint(endedContext(t), t, randomBoard(t, random, size))
		}
	}
}

func TestStuckBoardsGetNoMove(t *testing.T) {
	for _, board := range []engine.Board{{}, parse(t, "2 4 2 / 4 2 4 / 2 4 2"), parse(t, ". . . / . . . / . . .")} {
		checkHint(t.Context(), t, board)
		if _, err := QuickMove(t.Context(), board); !errors.Is(err, ErrStuck) {
			t.Errorf("%v: err = %v, want ErrStuck", board, err)
		}
	}
}

// quickOptions is a hint that no clock cuts short.
func quickOptions(t *testing.T, text string) []Option {
	t.Helper()
	board := parse(t, text)
	if values, ok := exactValues(board); ok {
		return exactOptions(values)
	}
	return estimatedOptions(t.Context(), board, analyse(t.Context(), positionOf(board), quickEffort))
}

func TestAFewPointsOnALostBoardAreNoMistake(t *testing.T) {
	options := quickOptions(t, "2 4 4 / 128 32 64 / 64 512 256")
	if len(options) != 2 || options[1].Grade == Mistake {
		t.Errorf("got %v", options)
	}
}

func TestAMoveThatSurelyEndsTheGameIsAMistake(t *testing.T) {
	// Right leaves no pair, whichever tile comes. Down puts two 8s side by side.
	for _, text := range []string{
		"128 64 8 / 32 8 16 / 16 32 .",
		"256 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .",
		"65536 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .",
		"8 16 8 16 8 / 16 8 16 8 16 / 8 16 8 16 8 / 16 8 16 8 16 / 32 64 32 64 .",
	} {
		options := quickOptions(t, text)
		if len(options) != 2 || options[1].Direction != engine.Right || options[1].Grade != Mistake || options[1].Share != 0 {
			t.Errorf("%s: got %v, want right as a mistake that is worth nothing", text, options)
		}
	}
}

func TestConcurrentSearchesAgreeWithLoneOnes(t *testing.T) {
	var searches sync.WaitGroup
	for _, size := range []int{3, 4, 5} {
		_, turns := player{}.play(t, newGame(t, size, 1), 10)
		moves := func() (moves []engine.Direction) {
			for _, turn := range turns {
				move, err := QuickMove(t.Context(), turn.Before)
				if err != nil {
					t.Error(err)
				}
				moves = append(moves, move)
			}
			return moves
		}
		want := moves()
		for range 3 {
			searches.Go(func() {
				if got := moves(); !slices.Equal(got, want) {
					t.Errorf("size %d: got %v, want %v", size, got, want)
				}
			})
		}
	}
	searches.Wait()
}

func BenchmarkHint(b *testing.B) {
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		b.Run(fmt.Sprintf("%dx%d", size, size), func(b *testing.B) {
			_, turns := player{}.play(b, newGame(b, size, 1), 1000)
			b.ReportAllocs()
			for i := 0; b.Loop(); i += 37 {
				if _, err := Hint(b.Context(), turns[i%len(turns)].Before); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
