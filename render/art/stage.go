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
	stagePadding = 10
	headerHeight = 66
)

// stage composes the frames of a replay from sprites, each drawn once.
type stage struct {
	frame    *image.Paletted
	backdrop *image.Paletted // the empty board
	cellSide int
	sprites  [engine.LargestTile + 1]*image.Paletted
	palette  *palette
}

func newStage(size int) *stage {
	s := &stage{cellSide: max(boardSide/size, smallestCell), palette: newPalette()}
	width := size*s.cellSide + 2*stagePadding
	c := newCanvas(width, headerHeight+width-stagePadding)
	c.clear(cardFill)
	s.backdrop = s.palette.convert(c)
	for i := range size * size {
		stamp(s.backdrop, s.sprite(engine.Empty), s.corner(engine.Cell{Row: i / size, Column: i % size}))
	}
	s.frame = image.NewPaletted(c.Rect, nil)
	return s
}

// setHeader writes the score and the move number over a bar that shows how far the game has come.
func (s *stage) setHeader(score, move, moves int) {
	c := newCanvas(s.frame.Rect.Dx(), headerHeight)
	c.clear(cardFill)
	left, right := float64(stagePadding+3), float64(c.Rect.Dx()-stagePadding-3)
	caption, number := captionLettering(10), plainLettering(22)
	scoreText, moveText := grouped(score), grouped(move)
	c.write("SCORE", point{left + caption.measure("SCORE")/2, 16}, caption, cardMuted)
	c.write(scoreText, point{left + number.measure(scoreText)/2, 38}, number, lightInk)
	c.write("MOVE", point{right - caption.measure("MOVE")/2, 16}, caption, cardMuted)
	c.write(moveText, point{right - number.measure(moveText)/2, 38}, number, cardMuted)
	bar := box{left, 57, right, 61}
	c.roundedBox(bar, 2, cardLine)
	if move > 0 {
		bar.right = between(left+bar.height(), right, float64(move)/float64(moves))
		c.roundedBox(bar, 2, gold)
	}
	stamp(s.backdrop, s.palette.convert(c), image.Point{})
}

// still shows a board at rest. The frame is valid until the next one is asked for.
func (s *stage) still(board engine.Board) *image.Paletted {
	copy(s.frame.Pix, s.backdrop.Pix)
	for i, tile := range board.Tiles() {
		if tile != engine.Empty {
			stamp(s.frame, s.sprite(tile), s.corner(engine.Cell{Row: i / board.Size(), Column: i % board.Size()}))
		}
	}
	return s.frame
}

// sliding shows the tiles a share of the way through a move.
func (s *stage) sliding(slides []engine.Slide, share float64) *image.Paletted {
	copy(s.frame.Pix, s.backdrop.Pix)
	part := func(from, to int) int { return int(math.Round(between(float64(from), float64(to), share))) }
	for _, slide := range slides {
		from, to := s.corner(slide.From), s.corner(slide.To)
		stamp(s.frame, s.sprite(slide.Tile), image.Pt(part(from.X, to.X), part(from.Y, to.Y)))
	}
	return s.frame
}

func (s *stage) corner(cell engine.Cell) image.Point {
	return image.Pt(stagePadding+cell.Column*s.cellSide, headerHeight+cell.Row*s.cellSide)
}

func (s *stage) sprite(tile engine.Tile) *image.Paletted {
	if s.sprites[tile] == nil {
		c := newCanvas(s.cellSide, s.cellSide)
		c.tile(tile, false)
		s.sprites[tile] = s.palette.convert(c)
	}
	return s.sprites[tile]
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
