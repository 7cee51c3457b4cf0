package engine_test

import (
	"slices"
	"testing"

	"twenty48/engine"
)

func TestFastForwardKeepsTheTopTileInAnyCorner(t *testing.T) {
	played := 0
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		for _, home := range []engine.Cell{{}, {Row: size - 1}, {Column: size - 1}, {Row: size - 1, Column: size - 1}} {
			for seed := range byte(20) {
				game := gameWithTopAt(t, engine.Seed{seed}, size, home)
				for _, direction := range game.FastForwardToCorner() {
					var err error
					if game, err = game.Play(direction); err != nil || game.Board.At(home) != game.Board.Top() {
						t.Fatalf("size %d, seed %d: %v led from the corner %v to %v (%v)", size, seed, direction, home, game.Board, err)
					}
					played++
				}
			}
		}
	}
	if played < 2000 {
		t.Errorf("only %d moves were played", played)
	}
}

func TestFastForwardHeadsForTheNearestCorner(t *testing.T) {
	game := gameWithTopAt(t, engine.Seed{1}, 5, engine.Cell{Row: 1, Column: 3})
	if moves := game.FastForwardToCorner(); len(moves) < 2 || !slices.Equal(moves[:2], []engine.Direction{engine.Right, engine.Up}) {
		t.Errorf("played %v", moves)
	}
}

// gameWithTopAt has a 512 at a cell, and a 2 in the middle.
func gameWithTopAt(t *testing.T, seed engine.Seed, size int, top engine.Cell) engine.Game {
	t.Helper()
	rows := make([][]int, size)
	for r := range rows {
		rows[r] = make([]int, size)
	}
	rows[size/2][size/2], rows[top.Row][top.Column] = 2, 512
	board, err := engine.NewBoard(rows)
	if err != nil {
		t.Fatal(err)
	}
	game, err := engine.NewGameFrom(seed, board)
	if err != nil {
		t.Fatal(err)
	}
	return game
}
