package simplayer

import "twenty48/engine"

// Style rates a board: the higher, the more a player likes it.
type Style func(engine.Board) float64

// Snake keeps the tiles in falling order along a path that starts at the top left and turns at the
// end of each row.
func Snake(board engine.Board) float64 {
	size, rating, weight := board.Size(), 0.0, 1.0
	for row := range size {
		for step := range size {
			column := step
			if row%2 == 1 {
				column = size - 1 - step
			}
			rating += weight * float64(board.At(engine.Cell{Row: row, Column: column}).Value())
			weight /= 2
		}
	}
	return rating
}

// Corner keeps large tiles near the top left corner, in no fixed order.
func Corner(board engine.Board) float64 {
	rating := 0
	for row := range board.Size() {
		for column := range board.Size() {
			tile := board.At(engine.Cell{Row: row, Column: column})
			rating += tile.Value() * (int(tile) - row - column)
		}
	}
	return float64(rating)
}

// Orderly has no favourite corner. It likes empty cells, and rows and columns that only rise or only fall.
func Orderly(board engine.Board) float64 {
	const emptyCellWorth = 16
	rating := emptyCellWorth * board.Empties()
	for i := range board.Size() {
		rating -= disorder(board, engine.Cell{Row: i}, engine.Cell{Column: 1})
		rating -= disorder(board, engine.Cell{Column: i}, engine.Cell{Row: 1})
	}
	return float64(rating)
}

// disorder is the lesser of how much a row or column rises and how much it falls.
func disorder(board engine.Board, cell, step engine.Cell) int {
	rise, fall := 0, 0
	for range board.Size() - 1 {
		next := engine.Cell{Row: cell.Row + step.Row, Column: cell.Column + step.Column}
		from, to := int(board.At(cell)), int(board.At(next))
		change := to*to - from*from
		rise, fall, cell = rise+max(change, 0), fall+max(-change, 0), next
	}
	return min(rise, fall)
}

// Griefer plays to spoil a snake's board. With a Lookahead of 1 it picks the move that [Snake] rates worst.
func Griefer(board engine.Board) float64 { return -Snake(board) }
