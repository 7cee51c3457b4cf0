package engine_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"twenty48/engine"
	"twenty48/engine/expect"
)

func TestTheManualShowsAnExampleFromThisFile(t *testing.T) {
	manual, err := os.ReadFile("../docs/rules.md")
	expect.NoError(t, err)
	source, err := os.ReadFile("example_test.go")
	expect.NoError(t, err)

	_, body, _ := strings.Cut(string(source), "\nfunc ExampleBoard_Move() {")
	body, _, _ = strings.Cut(body, "\n}\n")
	block := "```go" + strings.ReplaceAll(body, "\n\t", "\n") + "\n```"
	if !strings.Contains(string(manual), block) {
		t.Errorf("docs/rules.md does not have ExampleBoard_Move:\n%s", block)
	}
}

func ExampleBoard_Move() {
	board, err := engine.NewBoard([][]int{
		{2, 2, 2},
		{0, 4, 4},
		{0, 0, 8},
	})
	if err != nil {
		log.Fatal(err) // not square, or a value that is no tile
	}
	after, points, err := board.Move(engine.Left)
	if err != nil {
		log.Fatal(err) // an unknown direction
	}
	fmt.Println(after.Rows(), points, after != board)
	// Output: [[4 2 0] [8 0 0] [8 0 0]] 12 true
}

func ExampleNewBoard_invalid() {
	_, err := engine.NewBoard([][]int{{2, 4}, {8}})
	fmt.Println(err)
	// Output: board is not square: it has 2 rows, but row 2 has 1 cells
}

func ExampleBoard_Slides() {
	board, err := engine.ParseBoard("2 . 2 / . . . / . 8 .")
	if err != nil {
		log.Fatal(err)
	}
	slides, err := board.Slides(engine.Left)
	if err != nil {
		log.Fatal(err)
	}
	for _, slide := range slides {
		fmt.Println(slide.Tile.Value(), "from", slide.From, "to", slide.To, "merges:", slide.Merges)
	}
	// Output:
	// 2 from {0 0} to {0 0} merges: true
	// 2 from {0 2} to {0 0} merges: true
	// 8 from {2 1} to {2 0} merges: false
}

// A game is its seed plus a log, which the caller keeps.
func ExampleGame() {
	game, err := engine.NewGame(engine.Seed{}, 3) // a real game takes engine.NewSeed()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Board)

	var actions engine.Log
	for _, direction := range []engine.Direction{engine.Down, engine.Left} {
		if game, err = game.Play(direction); errors.Is(err, engine.ErrBlocked) {
			fmt.Println(direction, "is blocked")
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		actions = append(actions, engine.Action(direction))
	}

	replayed, err := game.Replay(actions)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("log:", actions, "score:", game.Score, "replays exactly:", replayed == game)
	// Output:
	// . . . / . . . / 2 2 .
	// down is blocked
	// log: L score: 4 replays exactly: true
}

func ExampleParseMoves() {
	fmt.Println(engine.ParseMoves("up ld*2 ➡️"))
	fmt.Println(engine.ParseMoves("wasd"))
	// Output:
	// [up left down left down right] <nil>
	// [] "wasd" looks like WASD, where D is ambiguous
}
