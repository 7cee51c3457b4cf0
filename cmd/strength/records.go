package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"twenty48/engine"
	"twenty48/engine/solver"
)

// measureRecords reviews games that people played, one from each file.
func measureRecords(t trial) error {
	for _, path := range t.files {
		turns, err := readRecord(path)
		if err != nil {
			return err
		}
		report, err := solver.Review(context.Background(), turns, false)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		t.printf("%s: %d moves, accuracy %.1f, %d listed\n", path, len(turns), report.Accuracy, len(report.Costliest))
	}
	return nil
}

// readRecord reads a game of at least one move. Each word is a turn: the board before the move,
// as hexadecimal exponents row by row, and then l, u, d or r.
func readRecord(path string) ([]engine.Turn, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var turns []engine.Turn
	for word := range strings.FieldsSeq(string(text)) {
		turn, err := parseTurn(word)
		if err != nil {
			return nil, fmt.Errorf("%s, move %d: %w", path, len(turns)+1, err)
		}
		turns = append(turns, turn)
	}
	if len(turns) == 0 {
		return nil, fmt.Errorf("%s holds no moves", path)
	}
	return turns, nil
}

func parseTurn(word string) (engine.Turn, error) {
	cells, letter := word[:len(word)-1], word[len(word)-1:]
	move := strings.Index("ludr", letter)
	if move < 0 {
		return engine.Turn{}, fmt.Errorf("%q does not end in l, u, d or r", word)
	}
	var tiles []engine.Tile
	for _, digit := range cells {
		exponent, err := strconv.ParseUint(string(digit), 16, 8)
		if err != nil {
			return engine.Turn{}, fmt.Errorf("%q is no hexadecimal digit", digit)
		}
		tiles = append(tiles, engine.Tile(exponent))
	}
	board, err := engine.BoardOfTiles(int(math.Sqrt(float64(len(tiles)))), tiles)
	if err != nil {
		return engine.Turn{}, err
	}
	turn := engine.Turn{Before: board, Direction: engine.Directions()[move]}
	_, turn.Points, err = board.Move(turn.Direction)
	return turn, err
}
