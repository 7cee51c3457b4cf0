package art

import (
	"image"
	"image/draw"

	"twenty48/engine"
)

// BoardPNG draws a board for a message in which emojis would be small. A phone stretches a picture
// to the message's width, so an empty third on the right keeps the tiles at the size of large emojis.
func BoardPNG(board engine.Board) ([]byte, error) {
	const side = 384
	c := newCanvas(side*3/2, side)
	c.board(board, 0, side)
	return c.png()
}

// board draws the tiles in a square, a margin away from the top and the left.
func (c canvas) board(board engine.Board, margin, side int) {
	cellSide := side / board.Size()
	for i, tile := range board.Tiles() {
		sprite := newCanvas(cellSide, cellSide)
		sprite.tile(tile, false)
		corner := image.Pt(margin+i%board.Size()*cellSide, margin+i/board.Size()*cellSide)
		draw.Draw(c.RGBA, sprite.Rect.Add(corner), sprite.RGBA, image.Point{}, draw.Over)
	}
}
