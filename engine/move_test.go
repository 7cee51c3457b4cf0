package engine_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"twenty48/engine"
)

// turned rearranges a board so that a move in the given direction does what left did.
func turned(t testing.TB, board engine.Board, direction engine.Direction) engine.Board {
	t.Helper()
	rows, last := board.Rows(), board.Size()-1
	for r, row := range board.Rows() {
		for c, value := range row {
			switch direction {
			case engine.Right:
				rows[r][last-c] = value
			case engine.Up:
				rows[c][r] = value
			case engine.Down:
				rows[last-c][r] = value
			}
		}
	}
	return boardOfRows(t, rows)
}

func move(t testing.TB, board engine.Board, direction engine.Direction) (engine.Board, int) {
	t.Helper()
	after, points, err := board.Move(direction)
	if err != nil {
		t.Fatal(err)
	}
	return after, points
}

// boardWithRow is empty but for one row, which is padded with empty cells.
func boardWithRow(t testing.TB, size, index int, values []int) engine.Board {
	t.Helper()
	rows := make([][]int, size)
	for r := range rows {
		rows[r] = make([]int, size)
	}
	copy(rows[index], values)
	return boardOfRows(t, rows)
}

func TestLinesCollapseInEveryDirectionSizeAndPlace(t *testing.T) {
	for name, test := range map[string]struct {
		line, want []int
		points     int
	}{
		"nothing":                              {},
		"gaps close in order":                  {[]int{0, 4, 0, 2}, []int{4, 2}, 0},
		"a pair merges across a gap":           {[]int{2, 4, 0, 4}, []int{2, 8}, 8},
		"no merge across another tile":         {[]int{2, 4, 2}, []int{2, 4, 2}, 0},
		"a merged tile does not take the next": {[]int{2, 2, 4}, []int{4, 4}, 4},
		"nor does it join the one before":      {[]int{8, 4, 4}, []int{8, 8}, 8},
		"of three, the front pair merges":      {[]int{4, 4, 4}, []int{8, 4}, 8},
		"four make two":                        {[]int{2, 2, 2, 2}, []int{4, 4}, 8},
		"two different pairs":                  {[]int{4, 4, 2, 2}, []int{8, 4}, 12},
		"five leave the last":                  {[]int{2, 2, 2, 2, 2}, []int{4, 4, 2}, 8},
		"eight make four":                      {slices.Repeat([]int{8}, 8), []int{16, 16, 16, 16}, 64},
		"a pair at opposite ends":              {[]int{2, 0, 0, 0, 0, 0, 0, 2}, []int{4}, 4},
		"past 2048":                            {[]int{2048, 2048}, []int{4096}, 4096},
		"past four bits of exponent":           {[]int{32768, 32768}, []int{65536}, 65536},
		"past sixteen bits of value":           {[]int{65536, 65536}, []int{131072}, 131072},
	} {
		t.Run(name, func(t *testing.T) {
			for size := max(len(test.line), 1); size <= engine.MaxSize; size++ {
				for index := range size {
					for _, direction := range engine.Directions() {
						before := turned(t, boardWithRow(t, size, index, test.line), direction)
						want := turned(t, boardWithRow(t, size, index, test.want), direction)
						if got, points := move(t, before, direction); got != want || points != test.points {
							t.Fatalf("%v, %v\n got %v +%d\nwant %v +%d", before, direction, got, points, want, test.points)
						}
					}
				}
			}
		})
	}
}

// collapseByTheBook follows the rule's wording step by step, with no thought for speed.
func collapseByTheBook(line []int) (result []int, points int) {
	rest := slices.DeleteFunc(slices.Clone(line), func(value int) bool { return value == 0 })
	for len(rest) > 0 {
		if len(rest) > 1 && rest[0] == rest[1] {
			result, points, rest = append(result, 2*rest[0]), points+2*rest[0], rest[2:]
		} else {
			result, rest = append(result, rest[0]), rest[1:]
		}
	}
	return append(result, make([]int, len(line)-len(result))...), points
}

func TestEveryMoveFollowsTheRuleLineByLine(t *testing.T) {
	for board := range randomBoards(t, 3000) {
		rows, wantPoints := board.Rows(), 0
		for r, row := range rows {
			var points int
			rows[r], points = collapseByTheBook(row)
			wantPoints += points
		}
		for _, direction := range engine.Directions() {
			before, want := turned(t, board, direction), turned(t, boardOfRows(t, rows), direction)
			if got, points := move(t, before, direction); got != want || points != wantPoints {
				t.Fatalf("%v, %v\n got %v +%d\nwant %v +%d", before, direction, got, points, want, wantPoints)
			}
		}
	}
}

// worth is the sum of the tiles, and the points it takes to build them all from 2s.
func worth(board engine.Board) (sum, points int) {
	for _, tile := range board.Tiles() {
		sum += tile.Value()
		points += tile.Value() * (int(tile) - 1)
	}
	return sum, points
}

func TestAMoveKeepsTheSumAndScoresWhatItBuilt(t *testing.T) {
	for board := range randomBoards(t, 3000) {
		sum, built := worth(board)
		for _, direction := range engine.Directions() {
			after, points := move(t, board, direction)
			if sumAfter, builtAfter := worth(after); sumAfter != sum || builtAfter-built != points {
				t.Fatalf("%v, %v gives %v +%d", board, direction, after, points)
			}
			if board.CanMove(direction) != (after.String() != board.String()) {
				t.Fatalf("%v, %v gives %v, but CanMove is %v", board, direction, after, board.CanMove(direction))
			}
		}
	}
}

func TestOneEqualPairAnywhereKeepsAFullBoardAlive(t *testing.T) {
	for size := 2; size <= engine.MaxSize; size++ {
		chequered := make([]engine.Tile, size*size)
		for i := range chequered {
			chequered[i] = engine.Tile(1 + (i/size+i%size)%2)
		}
		if board := boardOfTiles(t, size, chequered); !board.Stuck() {
			t.Fatalf("%v is not stuck", board)
		}
		for i := range chequered {
			if i%size == size-1 {
				continue
			}
			tiles := slices.Clone(chequered)
			tiles[i], tiles[i+1] = 3, 3
			for _, direction := range engine.Directions() {
				if board := turned(t, boardOfTiles(t, size, tiles), direction); board.Stuck() || !board.CanMove(direction) {
					t.Fatalf("%v cannot move %v", board, direction)
				}
			}
		}
	}
}

func TestUnknownDirections(t *testing.T) {
	board := parseBoard(t, ". 2 . / . 2 . / . . .")
	for _, direction := range []engine.Direction{0, engine.Right + 1, 255} {
		if after, points, err := board.Move(direction); !errors.Is(err, engine.ErrUnknownDirection) || after != board || points != 0 {
			t.Errorf("Move(%v) = %v, %d, %v", direction, after, points, err)
		}
		if _, err := board.Slides(direction); !errors.Is(err, engine.ErrUnknownDirection) {
			t.Errorf("Slides(%v) gives the error %v", direction, err)
		}
		if board.CanMove(direction) {
			t.Errorf("CanMove(%v) is true", direction)
		}
	}
}

func TestSlidesOfThreeEqualTiles(t *testing.T) {
	got, err := parseBoard(t, ". . . . / 4 . 4 4 / . . . . / . . . .").Slides(engine.Right)
	at := func(column int) engine.Cell { return engine.Cell{Row: 1, Column: column} }
	want := []engine.Slide{
		{Tile: 2, From: at(3), To: at(3), Merges: true},
		{Tile: 2, From: at(2), To: at(3), Merges: true},
		{Tile: 2, From: at(0), To: at(2)},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestSlidesCarryEveryTileOnceToTheMovedBoard(t *testing.T) {
	for board := range randomBoards(t, 1000) {
		for _, direction := range engine.Directions() {
			slides, err := board.Slides(direction)
			if err != nil {
				t.Fatal(err)
			}
			empty := boardWithRow(t, board.Size(), 0, nil)
			left, arrived, merged := empty.Rows(), empty.Rows(), 0
			for _, slide := range slides {
				if !headsToward(slide, direction) {
					t.Fatalf("%v, %v: %v strays", board, direction, slide)
				}
				left[slide.From.Row][slide.From.Column] += slide.Tile.Value()
				arrived[slide.To.Row][slide.To.Column] += slide.Tile.Value()
				if slide.Merges {
					merged += slide.Tile.Value()
				}
			}
			if after, points := move(t, board, direction); boardOfRows(t, left) != board || boardOfRows(t, arrived) != after || merged != points {
				t.Fatalf("%v, %v: the slides %v do not give %v +%d", board, direction, slides, after, points)
			}
		}
	}
}

func headsToward(slide engine.Slide, direction engine.Direction) bool {
	down, right := slide.To.Row-slide.From.Row, slide.To.Column-slide.From.Column
	switch direction {
	case engine.Left:
		return down == 0 && right <= 0
	case engine.Right:
		return down == 0 && right >= 0
	case engine.Up:
		return right == 0 && down <= 0
	default:
		return right == 0 && down >= 0
	}
}

func TestAMoveAllocatesNothing(t *testing.T) {
	for board := range randomBoards(t, 16) {
		for _, direction := range engine.Directions() {
			if allocations := testing.AllocsPerRun(10, func() { _, _, _ = board.Move(direction) }); allocations != 0 {
				t.Errorf("%v, %v allocates %v times", board, direction, allocations)
			}
		}
	}
}

// BenchmarkMove4x4 uses more boards than a branch predictor can learn, with random tiles and directions.
func BenchmarkMove4x4(b *testing.B) {
	const count = 1 << 16
	random := rand.New(rand.NewPCG(20, 48))
	boards, directions := make([]engine.Board, count), make([]engine.Direction, count)
	for i := range count {
		boards[i], directions[i] = randomBoard(b, random, 4), engine.Directions()[random.IntN(4)]
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % count {
		if _, _, err := boards[i].Move(directions[i]); err != nil {
			b.Fatal(err)
		}
	}
}
