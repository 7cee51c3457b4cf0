package engine_test

import (
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"twenty48/engine"
)

func parseBoard(t testing.TB, text string) engine.Board {
	t.Helper()
	board, err := engine.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func boardOfRows(t testing.TB, rows [][]int) engine.Board {
	t.Helper()
	board, err := engine.NewBoard(rows)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func boardOfTiles(t testing.TB, size int, tiles []engine.Tile) engine.Board {
	t.Helper()
	board, err := engine.BoardOfTiles(size, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// randomBoard is anything from sparse to full, with few enough kinds of tile that merges are common.
func randomBoard(t testing.TB, random *rand.Rand, size int) engine.Board {
	t.Helper()
	fullness, smallest, kinds := 0.3+random.Float64(), 1+random.IntN(12), 2+random.IntN(6)
	tiles := make([]engine.Tile, size*size)
	for i := range tiles {
		if random.Float64() < fullness {
			tiles[i] = engine.Tile(smallest + random.IntN(kinds))
		}
	}
	return boardOfTiles(t, size, tiles)
}

// randomBoards yields the same boards on every run, in every size.
func randomBoards(t testing.TB, count int) iter.Seq[engine.Board] {
	return func(yield func(engine.Board) bool) {
		random := rand.New(rand.NewPCG(20, 48))
		for i := range count {
			if !yield(randomBoard(t, random, 1+i%engine.MaxSize)) {
				return
			}
		}
	}
}

func TestABoardDescribesItself(t *testing.T) {
	rows := [][]int{{2, 0, 131072}, {0, 4, 0}, {8, 0, 0}}
	board := boardOfRows(t, rows)
	if got := board.Rows(); !reflect.DeepEqual(got, rows) {
		t.Errorf("Rows() = %v", got)
	}
	if got := board.Tiles(); !slices.Equal(got, []engine.Tile{1, 0, 17, 0, 2, 0, 3, 0, 0}) {
		t.Errorf("Tiles() = %v", got)
	}
	if got := board.String(); got != "2 . 131072 / . 4 . / 8 . ." {
		t.Errorf("String() = %q", got)
	}
	if got := board.At(engine.Cell{Row: 2, Column: 0}); got.Value() != 8 {
		t.Errorf("the bottom left is %d", got.Value())
	}
	if board.Size() != 3 || board.Top() != 17 || board.Empties() != 5 {
		t.Errorf("size %d, top %d, empties %d", board.Size(), board.Top(), board.Empties())
	}
}

func TestBoardsSurviveEveryConversion(t *testing.T) {
	for board := range randomBoards(t, 400) {
		if boardOfRows(t, board.Rows()) != board || boardOfTiles(t, board.Size(), board.Tiles()) != board || parseBoard(t, board.String()) != board {
			t.Fatalf("%v came back changed", board)
		}
	}
}

func TestABoardSharesNoMemory(t *testing.T) {
	rows, tiles := [][]int{{2, 2}, {0, 0}}, []engine.Tile{1, 1, 0, 0}
	boards := []engine.Board{boardOfRows(t, rows), boardOfTiles(t, 2, tiles)}
	rows[0][0], tiles[0] = 64, 6
	for _, board := range boards {
		board.Rows()[0][0], board.Tiles()[0] = 64, 6
		move(t, board, engine.Left)
		if board.String() != "2 2 / . ." {
			t.Errorf("the board became %v", board)
		}
	}
}

func TestEmptyBoardsOfDifferentSizesDiffer(t *testing.T) {
	if parseBoard(t, ".") == parseBoard(t, ". . / . .") {
		t.Error("they are equal")
	}
}

func TestNewBoardRefuses(t *testing.T) {
	for name, test := range map[string]struct {
		rows  [][]int
		cause string
	}{
		"no rows":           {nil, "not 0"},
		"nine rows":         {slices.Repeat([][]int{make([]int, 9)}, 9), "not 9"},
		"an empty row":      {[][]int{{}}, "not square"},
		"wide":              {[][]int{{2, 2, 2}, {2, 2, 2}}, "not square"},
		"tall":              {[][]int{{2, 2}, {2, 2}, {2, 2}}, "not square"},
		"ragged":            {[][]int{{2, 2}, {2}}, "row 2 has 1"},
		"one":               {[][]int{{1}}, "holds 1,"},
		"odd":               {[][]int{{0, 0}, {3, 0}}, "row 2, column 1 holds 3,"},
		"even":              {[][]int{{6}}, "holds 6,"},
		"negative":          {[][]int{{-2}}, "holds -2,"},
		"the smallest int":  {[][]int{{math.MinInt}}, "no tile"},
		"about to overflow": {[][]int{{math.MaxInt/2 + 1}}, "no tile"},
	} {
		if _, err := engine.NewBoard(test.rows); err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%s: the error is %v, want one with %q", name, err, test.cause)
		}
	}
}

func TestBoardOfTilesRefuses(t *testing.T) {
	for _, test := range []struct {
		size  int
		tiles []engine.Tile
	}{{0, nil}, {-1, []engine.Tile{1}}, {9, make([]engine.Tile, 81)}, {2, make([]engine.Tile, 3)}, {2, make([]engine.Tile, 5)}, {1, []engine.Tile{63}}} {
		if board, err := engine.BoardOfTiles(test.size, test.tiles); err == nil {
			t.Errorf("size %d with %v gives %v", test.size, test.tiles, board)
		}
	}
}

var malformedBoards = []string{"", "/", "2 2", "2 2 / 2", "2 2 / 2 2 /", "two", "..", "2.0", "3", "-4", "99999999999999999999"}

func TestParseBoardRefuses(t *testing.T) {
	for _, text := range malformedBoards {
		if board, err := engine.ParseBoard(text); err == nil {
			t.Errorf("%q gives %v", text, board)
		}
	}
}

func FuzzParseBoard(f *testing.F) {
	for _, text := range append([]string{"2 2 . / . 4 . / . . 8", "0 2/\n2\t65536"}, malformedBoards...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		board, err := engine.ParseBoard(text)
		if err != nil {
			return
		}
		if again := parseBoard(t, board.String()); again != board {
			t.Fatalf("%v came back as %v", board, again)
		}
		for _, direction := range engine.Directions() {
			if after, points := move(t, board, direction); points < 0 || after.Empties() < board.Empties() {
				t.Fatalf("%v, %v gives %v +%d", board, direction, after, points)
			}
		}
	})
}
