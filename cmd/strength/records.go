package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"twenty48/engine"
	"twenty48/engine/solver"
)

// findRecords lists the games in a folder, one in each .txt file.
func findRecords(folder string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.txt"))
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s is no folder with .txt files", folder)
	}
	return paths, err
}

func measureRecords(ctx context.Context, b bench) error {
	for _, path := range b.records {
		turns, err := readRecord(path)
		if err != nil {
			return err
		}
		if size := turns[0].Before.Size(); b.size != 0 && size != b.size {
			continue
		}
		watch := startWatch()
		report, err := solver.Review(ctx, turns)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		b.printf("records: %s, %d moves, accuracy %.1f; CPU %.0f ms, wall clock %.0f ms\n",
			filepath.Base(path), len(turns), report.Accuracy, watch.cpuMillis(), watch.wallMillis())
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
