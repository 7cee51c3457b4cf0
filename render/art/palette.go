package art

import (
	"image"
	"image/color"
	"math"

	"twenty48/engine"
)

// palette holds the colours of a replay. It has only a few shades for the edge between two
// colours: more would look no better in motion, and compress worse.
type palette struct {
	colours []rgb
	nearest map[color.RGBA]uint8
}

func newPalette() *palette {
	p := &palette{colours: []rgb{unchanged: cardFill}, nearest: map[color.RGBA]uint8{{}: unchanged}}
	p.addShades(cardFill, lightInk, 8)
	p.addShades(cardFill, cardMuted, 4)
	p.addShades(cardFill, cardFill.toward(emptyGrey, float64(emptyAlpha)/0xFF), 2)
	p.colours = append(p.colours, cardLine)
	for tile := engine.Empty + 1; tile <= engine.LargestTile; tile++ {
		p.addShades(faces[tile].fill, faces[tile].ink, 4)
		p.addShades(cardFill, rimInk(tile), 2)
	}
	return p
}

func (p *palette) addShades(from, to rgb, steps int) {
	for step := range steps + 1 {
		p.colours = append(p.colours, from.toward(to, float64(step)/float64(steps)))
	}
}

func (p *palette) convert(c canvas) *image.Paletted {
	picture := image.NewPaletted(c.Rect, nil)
	previous, index := color.RGBA{}, uint8(unchanged)
	for i := range picture.Pix {
		if pixel := (color.RGBA{R: c.Pix[4*i], G: c.Pix[4*i+1], B: c.Pix[4*i+2], A: c.Pix[4*i+3]}); pixel != previous {
			previous, index = pixel, p.index(pixel)
		}
		picture.Pix[i] = index
	}
	return picture
}

// index finds the colour nearest to a pixel as it would look on the card.
func (p *palette) index(pixel color.RGBA) uint8 {
	index, known := p.nearest[pixel]
	if known {
		return index
	}
	behind := cardFill.withAlpha(0xFF)
	miss := func(painted, behind, candidate uint8) int {
		difference := int(painted) + int(behind)*int(0xFF-pixel.A)/0xFF - int(candidate)
		return difference * difference
	}
	least := math.MaxInt
	for i := unchanged + 1; i < len(p.colours); i++ {
		candidate := p.colours[i].withAlpha(0xFF)
		distance := miss(pixel.R, behind.R, candidate.R) + miss(pixel.G, behind.G, candidate.G) + miss(pixel.B, behind.B, candidate.B)
		if distance < least {
			least, index = distance, uint8(i)
		}
	}
	p.nearest[pixel] = index
	return index
}
