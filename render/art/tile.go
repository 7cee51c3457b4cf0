package art

import (
	"fmt"
	"strconv"

	"twenty48/engine"
)

// A tile is designed on a square of emojiSide pixels, and scaled for other uses.
const (
	emojiSide  = 128
	tileMargin = 4 // clients set emojis edge to edge, so the gaps of the board are part of each tile
	tileRadius = 18
	tileRim    = 4
	freshRim   = 11
	freshBadge = 38
)

const (
	darkInk  rgb = 0x2B2118
	lightInk rgb = 0xFFFFFF
	gold     rgb = 0xFFC61A
	freshInk rgb = 0x1673E6
	// An empty cell is this grey, see-through, so that it sits just off any background.
	emptyGrey  rgb   = 0x85858F
	emptyAlpha uint8 = 0x48
)

type face struct{ fill, ink rgb }

// faces go once round the colour wheel on the way to a golden 2048. The tiles counted in
// thousands are dark, with bright numbers.
var faces = [engine.LargestTile + 1]face{
	{emptyGrey, darkInk},
	{0xF4ECE0, darkInk},  // 2
	{0xF2D9A2, darkInk},  // 4
	{0xFAB264, darkInk},  // 8
	{0xF7864A, darkInk},  // 16
	{0xD63A26, lightInk}, // 32
	{0xBE1E6E, lightInk}, // 64
	{0x8A3FD6, lightInk}, // 128
	{0x3560E0, lightInk}, // 256
	{0x087E96, lightInk}, // 512
	{0x1B8038, lightInk}, // 1024
	{gold, darkInk},      // 2048
	{0x7EEBC4, darkInk},  // 4096
	{0xFFB0DC, darkInk},  // 8192
	{0x0B2A44, 0x6FD8FF}, // 16k
	{0x12300F, 0xA6F25A}, // 32k
	{0x3D1708, 0xFFA65C}, // 65k
	{0x3A0D2E, 0xFF9AD8}, // 131k
	{0x1F1552, 0xC9B8FF}, // 262k
	{0x141210, 0xFFDB4D}, // 524k
}

const (
	lastPale         engine.Tile = 2  // 4
	firstAbbreviated engine.Tile = 14 // 16384: five digits cannot be read at emoji size
)

// labelStyles is indexed by the length of the label.
var labelStyles = [...]lettering{
	1: {height: 68, width: 48, weight: 14},
	2: {height: 62, width: 41, weight: 12.5, gap: 7},
	3: {height: 56, width: 30, weight: 10, gap: 5},
	4: {height: 54, width: 24, weight: 7.8, gap: 4},
}

// TilePNG draws a tile as a 128×128 emoji. A fresh tile, one that has just spawned, has a frame
// and a plus in its corner.
func TilePNG(tile engine.Tile, fresh bool) ([]byte, error) {
	if err := checkTile(tile); err != nil {
		return nil, err
	}
	c := newCanvas(emojiSide, emojiSide)
	c.tile(tile, fresh)
	return c.png()
}

// TileColor is the colour that stands for a tile, as 0xRRGGBB.
func TileColor(tile engine.Tile) int {
	f := faces[min(tile, engine.LargestTile)]
	if tile >= firstAbbreviated {
		return int(f.ink)
	}
	return int(f.fill)
}

func checkTile(tile engine.Tile) error {
	if tile > engine.LargestTile {
		return fmt.Errorf("tile 2^%d has no face: the largest is %d", tile, engine.LargestTile.Value())
	}
	return nil
}

func label(tile engine.Tile) string {
	if tile >= firstAbbreviated {
		return strconv.Itoa(tile.Value()/1000) + "k"
	}
	return strconv.Itoa(tile.Value())
}

// rimInk outlines the palest tiles against a light background, and the dark tiles against a dark
// one. The others need no outline, and their numbers need the room.
func rimInk(tile engine.Tile) rgb {
	f := faces[tile]
	switch {
	case tile <= lastPale:
		return f.fill.toward(darkInk, 0.16)
	case tile >= firstAbbreviated:
		return f.fill.toward(f.ink, 0.7)
	}
	return f.fill
}

// tile fills a square canvas with one tile.
func (c canvas) tile(tile engine.Tile, fresh bool) {
	scale := float64(c.Rect.Dx()) / emojiSide
	body, radius := boxOf(c.Rect).inset(tileMargin*scale), tileRadius*scale
	if tile == engine.Empty {
		c.roundedBox(body, radius, emptyGrey.withAlpha(emptyAlpha))
		return
	}
	rim, edge := tileRim*scale, rimInk(tile)
	if fresh {
		rim, edge = freshRim*scale, freshInk
	}
	f, text := faces[tile], label(tile)
	c.roundedBox(body, radius, edge)
	c.roundedBox(body.inset(rim), radius-rim*0.8, f.fill)
	if fresh {
		c.plusBadge(box{body.right - freshBadge*scale, body.top, body.right, body.top + freshBadge*scale}, radius)
	}
	c.write(text, body.centre(), labelStyles[len(text)].scaled(scale).fitted(text, body.width()-3.5*rim), f.ink)
}

// plusBadge gives a fresh tile a shape of its own, for those who cannot tell its frame by colour.
func (c canvas) plusBadge(b box, radius float64) {
	c.roundedBox(b, radius, freshInk)
	mid, arms := b.centre(), b.inset(b.width()*0.28)
	c.stroke(b.width()*0.18, lightInk, path{{arms.left, mid.y}, {arms.right, mid.y}}, path{{mid.x, arms.top}, {mid.x, arms.bottom}})
}
