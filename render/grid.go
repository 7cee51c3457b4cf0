package render

import (
	"fmt"
	"strconv"
	"strings"

	"twenty48/engine"
	"twenty48/engine/match"
)

// noCell marks no tile as new.
var noCell = engine.Cell{Row: -1}

// grid draws a board in a theme, one row a line, with the tile at fresh marked as new.
func (t Tiles) grid(board engine.Board, fresh engine.Cell, theme match.Theme) string {
	switch theme {
	case match.Spoken:
		return spokenRows(board)
	case match.Tiles:
		if grid, ok := t.emojiGrid(board, fresh); ok {
			return grid
		}
	}
	return textGrid(board, fresh)
}

func (t Tiles) emojiGrid(board engine.Board, fresh engine.Cell) (string, bool) {
	var grid strings.Builder
	grid.Grow(board.Size() * board.Size() * 32)
	for r := range board.Size() {
		if r > 0 {
			grid.WriteByte('\n')
		}
		for c := range board.Size() {
			cell := engine.Cell{Row: r, Column: c}
			emoji, ok := t[Face{tile: board.At(cell), fresh: cell == fresh}]
			if !ok {
				return "", false
			}
			grid.WriteString(emoji)
		}
	}
	return grid.String(), grid.Len() <= maxContent
}

func textGrid(board engine.Board, fresh engine.Cell) string {
	width := max(2, len(strconv.Itoa(board.Top().Value())))
	var grid strings.Builder
	grid.WriteString("```\n")
	for r, values := range board.Rows() {
		for c, value := range values {
			text := " " + strconv.Itoa(value) + " "
			if value == 0 {
				text = " . "
			} else if fresh == (engine.Cell{Row: r, Column: c}) {
				text = "[" + strconv.Itoa(value) + "]"
			}
			fmt.Fprintf(&grid, "%*s", width+2, text)
		}
		grid.WriteByte('\n')
	}
	grid.WriteString("```")
	return grid.String()
}
