package solver

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"twenty48/engine"
)

func mustHint(t *testing.T, board engine.Board) Advice {
	t.Helper()
	advice, err := Hint(board)
	if err != nil {
		t.Fatalf("%v: %v", board, err)
	}
	return advice
}

// warningOf is zero unless the advice warns of the move.
func warningOf(advice Advice, move engine.Direction) Cost {
	if i := slices.IndexFunc(advice.Warnings, func(w Warning) bool { return w.Move == move }); i >= 0 {
		return advice.Warnings[i].Cost
	}
	return Cost{}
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

func count(board engine.Board, tile engine.Tile) int {
	return len(slices.DeleteFunc(board.Tiles(), func(other engine.Tile) bool { return other != tile }))
}

func inCorner(board engine.Board, tile engine.Tile) bool {
	size, tiles := board.Size(), board.Tiles()
	return slices.Contains([]engine.Tile{tiles[0], tiles[size-1], tiles[size*(size-1)], tiles[size*size-1]}, tile)
}

// holds checks a hint's reason as a player would.
func holds(board engine.Board, advice Advice) bool {
	slid, points, _ := board.Move(advice.Move)
	switch tile := advice.Tile; advice.Reason {
	case OnlyMove:
		return len(legalMoves(board)) == 1
	case LeavesCorner:
		return inCorner(board, tile) && slices.ContainsFunc(advice.Warnings, func(w Warning) bool { return inCorner(slide(board, w.Move), slide(board, w.Move).Top()) })
	case LosesCorner:
		return inCorner(board, tile) && tile == board.Top()
	case TakesCorner, KeepsCorner:
		return tile == slid.Top() && inCorner(slid, tile)
	case Merges:
		return points >= 2*tile.Value() && count(board, tile) >= 2
	case SetsUp:
		_, across, _ := slid.Move(engine.Left)
		_, along, _ := slid.Move(engine.Up)
		return max(across, along) >= 2*tile.Value()
	case HoldsTop:
		return tile == board.Top() && points == 0
	default:
		return points == 0
	}
}

func TestAHintIsALegalMoveWithATrueReason(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		boards := []engine.Board{randomBoard(t, random, size), randomBoard(t, random, size), randomBoard(t, random, size)}
		_, turns := player{randomShare: 0.5}.play(t, newGame(t, size, 1), 100)
		for i := 0; i < len(turns); i += 5 {
			boards = append(boards, turns[i].Before)
		}
		for _, board := range slices.DeleteFunc(boards, engine.Board.Stuck) {
			if advice := mustHint(t, board); !board.CanMove(advice.Move) || warningOf(advice, advice.Move) != (Cost{}) || !holds(board, advice) {
				t.Errorf("%v: got %+v", board, advice)
			}
		}
	}
}

func TestStuckBoardsGetNoMove(t *testing.T) {
	for _, board := range []engine.Board{{}, parse(t, "2 4 2 / 4 2 4 / 2 4 2"), parse(t, ". . . / . . . / . . .")} {
		if _, err := Hint(board); !errors.Is(err, ErrStuck) {
			t.Errorf("%v: got %v, want ErrStuck", board, err)
		}
	}
}

func TestAHintKeepsTheCornerAndItsRow(t *testing.T) {
	for text, want := range map[string][]engine.Direction{
		"512 128 64 16 / 64 16 16 8 / . 2 . 4 / . . 4 .":                {engine.Up, engine.Left, engine.Right},
		"1024 32 16 2 / 128 16 2 . / 16 4 4 . / . 2 . .":                {engine.Left, engine.Up},
		"2 . . . / . . . 64 / . . 8 256 / 4 4 8 1024":                   {engine.Right, engine.Down},
		". . 4 256 / . 2 . 128 / . . . 64 / . . . 32":                   {engine.Right, engine.Up, engine.Down},
		". . . . . / . . . . . / 2 . . . . / 8 . 4 . . / 512 64 32 8 .": {engine.Left, engine.Down},
	} {
		if advice := mustHint(t, parse(t, text)); !slices.Contains(want, advice.Move) || len(advice.Warnings) > 0 {
			t.Errorf("%s: got %+v, want one of %v and no warning", text, advice, want)
		}
	}
}

func TestAHintGivesTheMostTellingReason(t *testing.T) {
	for text, want := range map[string]Choice{
		"32 16 2 . / 8 4 . . / 4 2 . . / 2 . . .":    {engine.Down, KeepsCorner, 5},
		"128 64 32 4 / 2 8 32 . / 8 . . 2 / 2 . . .": {engine.Up, Merges, 5},
		". 128 32 8 / . . 2 4 / . . . . / . . . .":   {engine.Left, TakesCorner, 7},
	} {
		if got := mustHint(t, parse(t, text)).Choice; got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestAHintWarnsOfAMoveThatSurelyEndsTheGame(t *testing.T) {
	// Right leaves no pair, whichever tile comes. Down puts two 8s side by side.
	for _, text := range []string{
		"128 64 8 / 32 8 16 / 16 32 .",
		"256 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .",
		"65536 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .",
		"8 16 8 16 8 / 16 8 16 8 16 / 8 16 8 16 8 / 16 8 16 8 16 / 32 64 32 64 .",
	} {
		advice := mustHint(t, parse(t, text))
		if cost := warningOf(advice, engine.Right); advice.Move != engine.Down || cost.Risk != 1 && cost.Points < fewPoints {
			t.Errorf("%s: got %+v, want down and a warning of right", text, advice)
		}
	}
}

func TestAHintLeavesTheCornerOnlyToSurviveAndSaysSo(t *testing.T) {
	// Only right keeps the corner, and it ends the game.
	for _, text := range []string{
		"256 128 64 1024 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .",
		"8 16 8 16 1024 / 16 8 16 8 16 / 8 16 8 16 8 / 16 8 16 8 16 / 32 64 32 64 .",
	} {
		advice := mustHint(t, parse(t, text))
		if advice.Choice != (Choice{engine.Down, LeavesCorner, 10}) || warningOf(advice, engine.Right).Risk != 1 {
			t.Errorf("%s: got %+v", text, advice)
		}
	}
}

func TestConcurrentSearchesAgreeWithLoneOnes(t *testing.T) {
	var searches sync.WaitGroup
	for _, size := range []int{3, 4, 5} {
		_, turns := player{}.play(t, newGame(t, size, 1), 10)
		moves := func() (moves []engine.Direction) {
			for _, turn := range turns {
				advice, err := Hint(turn.Before)
				if err != nil {
					t.Error(err)
				}
				moves = append(moves, advice.Move)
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
				if _, err := Hint(turns[i%len(turns)].Before); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
