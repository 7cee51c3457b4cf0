package puzzle

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"twenty48/engine"
)

func TestTheFileNeverChanges(t *testing.T) {
	const want = "de852f61b40108546d3b7e4d17c2b1d9ad9ad38df7ad460725c01c181ea1b109"
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(boards))); got != want {
		t.Errorf("boards.txt has the hash %s: a date's puzzle must stay the same in every release", got)
	}
	const first = "{1 . 2 . 2 / . 2 2 64 / 4 8 4 8 / 4 16 64 2 7 3}"
	if got := fmt.Sprint(Numbered(1)); got != first {
		t.Errorf("puzzle 1 is %s", got)
	}
}

func count() int { return len(boards) / lineLength }

func TestTheFileHoldsTenYearsInWholeWeeksAndThenRepeats(t *testing.T) {
	if len(boards) >= 100_000 || len(boards)%(7*lineLength) != 0 || count() < NumberOn(firstDay.AddDate(10, 0, -1)) {
		t.Errorf("the file has %d bytes, for %d puzzles", len(boards), count())
	}
	for _, n := range []int{1, 7, count(), math.MaxInt - count()} {
		want := Numbered(n)
		want.Number += count()
		if got := Numbered(n + count()); got != want {
			t.Errorf("puzzle %d is %v; want %v", want.Number, got, want)
		}
	}
}

func TestNumbersFollowTheUTCDate(t *testing.T) {
	for text, want := range map[string]int{
		"2026-01-03T12:00:00Z": -1, "2026-01-04T23:59:59Z": 0, "2026-01-05T00:00:00Z": 1, "2026-01-05T23:59:59Z": 1,
		"2026-01-05T23:00:00-02:00": 2, "2026-01-06T01:00:00+05:30": 1, "2027-01-05T00:00:00Z": 366, "2426-01-05T00:00:00Z": 146_098,
	} {
		date, err := time.Parse(time.RFC3339, text)
		if got := NumberOn(date); err != nil || got != want {
			t.Errorf("%s has number %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestMovesRiseFromMondayToSunday(t *testing.T) {
	monday := time.Date(2040, time.January, 2, 0, 0, 0, 0, time.UTC)
	var moves []int
	for day := range 7 {
		moves = append(moves, Numbered(NumberOn(monday.AddDate(0, 0, day))).Moves)
	}
	if want := []int{3, 4, 4, 5, 5, 6, 7}; !slices.Equal(moves, want) {
		t.Errorf("the week has %v moves; want %v", moves, want)
	}
}

// sample is every puzzle, or with -short every 20th, which still covers each weekday.
func sample() (puzzles []Puzzle) {
	for n := 1; n <= count(); n++ {
		if !testing.Short() || n%20 == 0 {
			puzzles = append(puzzles, Numbered(n))
		}
	}
	return puzzles
}

// solutions tries every line, and lists those that make the goal.
func solutions(board engine.Board, goal engine.Tile, line []engine.Direction, limit int) (found [][]engine.Direction) {
	if board.Top() == goal {
		return [][]engine.Direction{slices.Clone(line)}
	}
	if len(line) == limit {
		return nil
	}
	for _, direction := range engine.Directions() {
		if after, _, _ := board.Move(direction); after != board {
			found = append(found, solutions(after, goal, append(line, direction), limit)...)
		}
	}
	return found
}

func TestEachHasOneShortestLineAsLongAsItsLimit(t *testing.T) {
	for _, p := range sample() {
		found, given := solutions(p.Board, p.Goal, nil, p.Moves), p.Solution()
		if len(given) != p.Moves || !slices.ContainsFunc(found, func(line []engine.Direction) bool { return slices.Equal(line, given) }) {
			t.Fatalf("%v: the solution %v is not among %v", p, given, found)
		}
		for _, line := range found {
			if len(line) != p.Moves || !slices.Equal(line[:p.Moves-1], given[:p.Moves-1]) {
				t.Errorf("%v is solved by %v as well as by %v", p, line, given)
			}
		}
	}
}

// symmetries map a cell to its place in each rotation and mirror image.
var symmetries = func() (all [8][16]int) {
	for i := range all {
		for cell := range 16 {
			row, column := cell/4, cell%4
			if i&1 != 0 {
				row = 3 - row
			}
			if i&2 != 0 {
				column = 3 - column
			}
			if i&4 != 0 {
				row, column = column, row
			}
			all[i][cell] = 4*row + column
		}
	}
	return all
}()

// follows reports whether each move before the last is among those that rate best.
func follows(p Puzzle, line []engine.Direction, rate func(after engine.Board, points int) int) bool {
	board := p.Board
	for _, direction := range line[:len(line)-1] {
		next, points, _ := board.Move(direction)
		for _, other := range engine.Directions() {
			if after, otherPoints, _ := board.Move(other); after != board && rate(after, otherPoints) > rate(next, points) {
				return false
			}
		}
		board = next
	}
	return true
}

func TestNeitherGreedyMergingNorASnakeFindsTheLine(t *testing.T) {
	snakeOrder := [16]int{15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3}
	for _, p := range sample() {
		line := p.Solution()
		if follows(p, line, func(_ engine.Board, points int) int { return points }) {
			t.Errorf("%v yields to greedy merging", p)
		}
		for _, symmetry := range symmetries {
			snake := func(after engine.Board, _ int) (rating int) {
				for cell, tile := range after.Tiles() {
					rating += tile.Value() << snakeOrder[symmetry[cell]]
				}
				return rating
			}
			if follows(p, line, snake) {
				t.Errorf("%v yields to a snake", p)
			}
		}
	}
}

// A real position is what a move leaves, with a 2 or a 4 added.
func TestEachCouldComeFromARealGame(t *testing.T) {
	for n := 1; n <= count(); n++ {
		p := Numbered(n)
		if p.Board.Size() != 4 || p.Board.Empties() > 7 || p.Goal != p.Board.Top()+1 || !followsAMoveAndASpawn(p.Board) {
			t.Errorf("%v is not from the middle of a game", p)
		}
	}
}

func followsAMoveAndASpawn(board engine.Board) bool {
	for cell, tile := range board.Tiles() {
		if tile.Value() != 2 && tile.Value() != 4 {
			continue
		}
		tiles := board.Tiles()
		tiles[cell] = engine.Empty
		for _, symmetry := range symmetries {
			hasGap := false
			for i := range 16 {
				hasGap = hasGap || i%4 > 0 && tiles[symmetry[i]] != engine.Empty && tiles[symmetry[i-1]] == engine.Empty
			}
			if !hasGap {
				return true
			}
		}
	}
	return false
}

func TestNoTwoAreTheSameUpToSymmetry(t *testing.T) {
	seen := map[[16]engine.Tile]int{}
	for n := 1; n <= count(); n++ {
		for _, symmetry := range symmetries {
			var turned [16]engine.Tile
			for cell, tile := range Numbered(n).Board.Tiles() {
				turned[symmetry[cell]] = tile
			}
			if other, ok := seen[turned]; ok && other != n {
				t.Errorf("puzzles %d and %d are the same", other, n)
			}
			seen[turned] = n
		}
	}
}

func TestEveryWeekHasEveryGoal(t *testing.T) {
	for monday := 1; monday <= count(); monday += 7 {
		var goals []int
		for day := range 7 {
			goals = append(goals, Numbered(monday+day).Goal.Value())
		}
		slices.Sort(goals)
		if !slices.Equal(slices.Compact(goals), []int{128, 256, 512, 1024, 2048}) {
			t.Errorf("the week of puzzle %d has the goals %v", monday, goals)
		}
	}
}

func TestBoardsAreTurnedAndComeFromSeveralStyles(t *testing.T) {
	var topAt [16]int
	for n := 1; n <= count(); n++ {
		board := Numbered(n).Board
		topAt[slices.Index(board.Tiles(), board.Top())]++
	}
	// Players who keep to a corner leave the top tile there, and the others leave it anywhere.
	if slices.Min(topAt[:]) == 0 || slices.Max(topAt[:]) > count()/4 {
		t.Errorf("the top tile's cells have the counts %v", topAt)
	}
}

func TestNoDirectionBeginsOverAThirdOfTheSolutions(t *testing.T) {
	puzzles, begun := sample(), map[engine.Direction]int{}
	for _, p := range puzzles {
		begun[p.Solution()[0]]++
	}
	for direction, solutions := range begun {
		if 3*solutions > len(puzzles) {
			t.Errorf("%v begins %d of %d solutions", direction, solutions, len(puzzles))
		}
	}
}
