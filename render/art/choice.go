package art

import (
	"fmt"
	"image"
	"image/draw"

	"twenty48/engine"
)

// The layout of a choice, in pixels. Like a chart, it is drawn about twice as large as it is shown.
const (
	choiceBoard  = 480
	choiceMargin = 68 // holds the arrows
	// choiceLeft centres the board on a wide card, which a phone shows less tall than a square one.
	choiceLeft = (chartWidth - choiceBoard) / 2
)

const betterGreen rgb = 0x1B8038

// headings point the way that each move slides.
var headings = map[engine.Direction]point{engine.Left: {-1, 0}, engine.Up: {0, -1}, engine.Down: {0, 1}, engine.Right: {1, 0}}

// ChoicePNG draws a board with two moves, each as an arrow at the wall that it slides toward:
// the played one red with a cross, and the better one green with a tick.
func ChoicePNG(board engine.Board, played, better engine.Direction) ([]byte, error) {
	if played == better || !board.CanMove(played) || !board.CanMove(better) {
		return nil, fmt.Errorf("%v and %v are not two moves on %v", played, better, board)
	}
	if err := checkTile(board.Top()); err != nil {
		return nil, err
	}
	c, cellSide := newCard(choiceBoard+2*choiceMargin), choiceBoard/board.Size()
	for i, tile := range board.Tiles() {
		sprite := newCanvas(cellSide, cellSide)
		sprite.tile(tile, false)
		corner := image.Pt(choiceLeft+i%board.Size()*cellSide, choiceMargin+i/board.Size()*cellSide)
		draw.Draw(c.RGBA, sprite.Rect.Add(corner), sprite.RGBA, image.Point{}, draw.Over)
	}
	c.signpost(headings[played], chartRed, path{{-11, -11}, {11, 11}}, path{{-11, 11}, {11, -11}})
	c.signpost(headings[better], betterGreen, path{{-13, 1}, {-4, 11}, {13, -11}})
	return c.png()
}

// signpost puts an arrow in the margin that it points to. The sign beside it, whose paths are
// around the origin, serves those who cannot tell the colours apart.
func (c canvas) signpost(heading point, fill rgb, sign ...path) {
	const halfWidth, halfLength, apart = 25, 62, 27
	across := point{heading.y * heading.y, heading.x * heading.x}
	centre := boxOf(c.Rect).centre().moved(heading, (choiceBoard+choiceMargin)/2-2)
	c.stroke(2*halfWidth, fill, path{centre.moved(across, halfWidth-halfLength), centre.moved(across, halfLength-halfWidth)})

	arrow := centre.moved(across, -apart)
	tip := arrow.moved(heading, 14)
	c.stroke(6, lightInk, path{arrow.moved(heading, -14), tip}, path{arrow.moved(across, -13), tip, arrow.moved(across, 13)})
	for _, stroke := range sign {
		for i, p := range stroke {
			stroke[i] = centre.moved(across, apart).moved(p, 1)
		}
	}
	c.stroke(6, lightInk, sign...)
}
