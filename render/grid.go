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
func (p *Printer) grid(t Tiles, board engine.Board, fresh engine.Cell, theme match.Theme) string {
	switch theme {
	case match.Spoken:
		return p.spokenRows(board)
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

// phoneColumns is the longest line of a code block that a screen 360 px wide shows whole.
const phoneColumns = 32

func textGrid(board engine.Board, fresh engine.Cell) string {
	label, width := fullLabel, max(2, len(fullLabel(board.Top())))
	if (width+1)*board.Size() > phoneColumns {
		label, width = shortLabel, 3
	}
	if (width+2)*board.Size() <= phoneColumns {
		width++
	}
	var grid strings.Builder
	grid.WriteString("```\n")
	for r := range board.Size() {
		for c := range board.Size() {
			cell := engine.Cell{Row: r, Column: c}
			text := label(board.At(cell)) + " "
			if cell == fresh {
				text = "[" + label(board.At(cell)) + "]"
			}
			fmt.Fprintf(&grid, "%*s", width+1, text)
		}
		grid.WriteByte('\n')
	}
	grid.WriteString("```")
	return grid.String()
}

func fullLabel(tile engine.Tile) string {
	if tile == engine.Empty {
		return "."
	}
	return tileValue(tile)
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// shortLabel fits any tile in three columns: 512, 1k, 65k, 2¹⁷.
func shortLabel(tile engine.Tile) string {
	switch value := tile.Value(); {
	case value < 1000:
		return fullLabel(tile)
	case value < 100_000:
		return strconv.Itoa(value/1000) + "k"
	default:
		return string([]rune{'2', superscripts[tile/10], superscripts[tile%10]})
	}
}
