package art

import (
	"image"
	"math"

	"twenty48/engine"
)

// The layout of a replay, in pixels.
const (
	boardSide    = 312 // unless that would make cells smaller than smallestCell
	smallestCell = 44
	framePadding = 10
	headerHeight = 66
)

// animator composes the frames of a replay from sprites, each drawn once.
type animator struct {
	frame    *image.Paletted
	backdrop *image.Paletted // the empty board
	cellSide int
	sprites  [engine.LargestTile + 1]*image.Paletted
	palette  *palette
}

func newAnimator(size int) *animator {
	a := &animator{cellSide: max(boardSide/size, smallestCell), palette: newPalette()}
	width := size*a.cellSide + 2*framePadding
	c := newCanvas(width, headerHeight+width-framePadding)
	c.clear(cardFill)
	a.backdrop = a.palette.convert(c)
	for i := range size * size {
		stamp(a.backdrop, a.sprite(engine.Empty), a.corner(engine.Cell{Row: i / size, Column: i % size}))
	}
	a.frame = image.NewPaletted(c.Rect, nil)
	return a
}

// setHeader writes the score and the move number over a bar that shows how far the game has come.
func (a *animator) setHeader(score, move, moves int) {
	c := newCanvas(a.frame.Rect.Dx(), headerHeight)
	c.clear(cardFill)
	left, right := float64(framePadding+3), float64(c.Rect.Dx()-framePadding-3)
	scoreText, moveText := "★"+grouped(score), grouped(move)+"/"+grouped(moves)
	scoreStyle := plainLettering(22).fitted(scoreText, 0.52*(right-left))
	moveStyle := plainLettering(16).fitted(moveText, 0.44*(right-left))
	c.write(scoreText, point{left + scoreStyle.measure(scoreText)/2, 30}, scoreStyle, lightInk)
	c.write(moveText, point{right - moveStyle.measure(moveText)/2, 33}, moveStyle, cardMuted)
	bar := box{left, 57, right, 61}
	c.roundedBox(bar, 2, cardLine)
	if move > 0 {
		bar.right = between(left+bar.height(), right, float64(move)/float64(moves))
		c.roundedBox(bar, 2, gold)
	}
	stamp(a.backdrop, a.palette.convert(c), image.Point{})
}

// still shows a board at rest. The frame is valid until the next one is asked for.
func (a *animator) still(board engine.Board) *image.Paletted {
	copy(a.frame.Pix, a.backdrop.Pix)
	for i, tile := range board.Tiles() {
		if tile != engine.Empty {
			stamp(a.frame, a.sprite(tile), a.corner(engine.Cell{Row: i / board.Size(), Column: i % board.Size()}))
		}
	}
	return a.frame
}

// sliding shows the tiles a share of the way through a move.
func (a *animator) sliding(slides []engine.Slide, share float64) *image.Paletted {
	copy(a.frame.Pix, a.backdrop.Pix)
	part := func(from, to int) int { return int(math.Round(between(float64(from), float64(to), share))) }
	for _, slide := range slides {
		from, to := a.corner(slide.From), a.corner(slide.To)
		stamp(a.frame, a.sprite(slide.Tile), image.Pt(part(from.X, to.X), part(from.Y, to.Y)))
	}
	return a.frame
}

func (a *animator) corner(cell engine.Cell) image.Point {
	return image.Pt(framePadding+cell.Column*a.cellSide, headerHeight+cell.Row*a.cellSide)
}

func (a *animator) sprite(tile engine.Tile) *image.Paletted {
	if a.sprites[tile] == nil {
		c := newCanvas(a.cellSide, a.cellSide)
		c.tile(tile, false)
		a.sprites[tile] = a.palette.convert(c)
	}
	return a.sprites[tile]
}

// stamp copies a sprite onto a picture, but for the see-through ends of its rows.
func stamp(picture, sprite *image.Paletted, at image.Point) {
	for y := range sprite.Rect.Dy() {
		row := rowOf(sprite, y)
		start, end := 0, len(row)
		for start < end && row[start] == unchanged {
			start++
		}
		for start < end && row[end-1] == unchanged {
			end--
		}
		copy(rowOf(picture, at.Y+y)[at.X+start:], row[start:end])
	}
}
