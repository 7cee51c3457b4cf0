package engine_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"testing"

	"twenty48/engine"
)

// originalMoves holds moves as Gabriele Cirulli's game answers them. It is not part of the repository.
const originalMoves = "../../shared/rules/moves.jsonl"

func TestMovesMatchTheOriginalGame(t *testing.T) {
	if _, err := os.Stat("../../shared"); errors.Is(err, fs.ErrNotExist) {
		t.Skip("there is no ../shared beside the module, which holds the original game's moves")
	}
	file, err := os.Open(originalMoves)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	directions := map[string]engine.Direction{"left": engine.Left, "up": engine.Up, "down": engine.Down, "right": engine.Right}
	line := 0
	for decoder := json.NewDecoder(file); decoder.More(); {
		line++
		var want struct {
			Board, After [][]int
			Direction    string
			Gained       int
			Moved, Stuck bool
		}
		if err := decoder.Decode(&want); err != nil {
			t.Fatalf("line %d: %v", line, err)
		}
		board := boardOfRows(t, want.Board)
		after, points := move(t, board, directions[want.Direction])
		if after != boardOfRows(t, want.After) || points != want.Gained || (after != board) != want.Moved || board.Stuck() != want.Stuck {
			t.Errorf("line %d: got %v +%d, stuck %v; want %+v", line, after, points, board.Stuck(), want)
		}
	}
	if line == 0 {
		t.Fatal("the file holds no moves")
	}
	t.Logf("checked %d moves", line)
}
