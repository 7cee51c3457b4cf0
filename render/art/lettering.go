package art

import (
	"image/color"
	"math"
	"slices"
	"strconv"
)

// lettering is a style of text, in pixels. Glyphs are pen strokes and not a font, because a
// four-digit tile needs digits that get narrower without getting thinner, and a zero without a
// slash, which at emoji size reads as an 8.
type lettering struct {
	height float64 // of a digit, ink included
	width  float64 // of a digit, ink included
	weight float64 // of the pen
	gap    float64 // between glyphs
}

// plainLettering has the proportions of ordinary bold text.
func plainLettering(height float64) lettering {
	return lettering{height: height, width: 0.68 * height, weight: 0.17 * height, gap: 0.13 * height}
}

func (l lettering) scaled(by float64) lettering {
	return lettering{l.height * by, l.width * by, l.weight * by, l.gap * by}
}

// fitted shrinks the lettering, if need be, until the text is no wider than room.
func (l lettering) fitted(text string, room float64) lettering {
	return l.scaled(min(1, room/l.measure(text)))
}

func (l lettering) measure(text string) float64 {
	_, width := l.trace(text)
	return width
}

// trace gives the pen's paths for text whose top left corner is the origin.
func (l lettering) trace(text string) (paths []path, width float64) {
	left := 0.0
	for _, letter := range text {
		span := 0.0
		for _, stroke := range glyph(letter) {
			for i, p := range stroke {
				x := p.x * (l.width - l.weight)
				stroke[i] = point{left + l.weight/2 + x, l.weight/2 + p.y*(l.height-l.weight)}
				span = max(span, x)
			}
			paths = append(paths, stroke)
		}
		left += span + l.weight + l.gap
	}
	return paths, left - l.gap
}

// write centres text on a point.
func (c canvas) write(text string, centre point, style lettering, ink color.Color) {
	paths, width := style.trace(text)
	for _, stroke := range paths {
		for i := range stroke {
			stroke[i].x += centre.x - width/2
			stroke[i].y += centre.y - style.height/2
		}
	}
	c.stroke(style.weight, ink, paths...)
}

// glyph is the middle of the pen's line, in a square from 0 to 1. It knows only the signs that
// the pictures use.
func glyph(letter rune) []path {
	switch letter {
	case '%':
		return []path{{{1.25, 0}, {.15, 1}}, arc(.24, .18, .24, .18, 0, 360), arc(1.16, .82, .24, .18, 0, 360)}
	case '0':
		return []path{slices.Concat(arc(.5, .31, .5, .31, 180, 360), arc(.5, .69, .5, .31, 0, 180), path{{0, .31}})}
	case '1':
		return []path{{{0, .19}, {.5, 0}, {.5, 1}}}
	case '2':
		return []path{append(arc(.49, .27, .47, .27, 195, 395), point{0, 1}, point{1, 1})}
	case '3':
		return []path{arc(.47, .235, .46, .235, 205, 450), append(path{{.38, .47}}, arc(.48, .735, .52, .265, 270, 515)...)}
	case '4':
		return []path{{{.46, 0}, {0, .73}, {1.06, .73}}, {{.82, .42}, {.82, 1}}}
	case '5':
		return []path{append(path{{.9, 0}, {.15, 0}}, arc(.47, .69, .53, .31, 222, 508)...)}
	case '6':
		return []path{arc(.5, .7, .5, .3, 0, 360), arc(.78, .68, .78, .68, 180, 270)}
	case '7':
		return []path{{{0, 0}, {1, 0}, {.3, 1}}}
	case '8':
		return []path{arc(.5, .23, .43, .23, 0, 360), arc(.5, .73, .5, .27, 0, 360)}
	case '9':
		return []path{arc(.5, .3, .5, .3, 0, 360), arc(.22, .32, .78, .68, 0, 90)}
	case 'k':
		return []path{{{0, 0}, {0, 1}}, {{.8, .38}, {0, .74}}, {{.3, .63}, {.88, 1}}}
	case '/':
		return []path{{{.6, 0}, {0, 1}}}
	case '★':
		return []path{{{.9, 0}, {1.45, 1}, {0, .38}, {1.8, .38}, {.35, 1}, {.9, 0}}, {{.9, .3}, {.9, .7}}, {{.6, .55}, {1.2, .55}}}
	}
	return nil
}

// arc follows an ellipse between two angles in degrees, where 0 is its right and 90 its bottom.
func arc(centreX, centreY, radiusX, radiusY, from, to float64) path {
	const degreesPerStep = 12
	steps := math.Ceil(math.Abs(to-from) / degreesPerStep)
	points := make(path, int(steps)+1)
	for i := range points {
		sin, cos := math.Sincos(between(from, to, float64(i)/steps) * math.Pi / 180)
		points[i] = point{centreX + radiusX*cos, centreY + radiusY*sin}
	}
	return points
}

// grouped writes a count with gaps between the thousands, which no language takes for a decimal mark.
func grouped(count int) string {
	digits := strconv.Itoa(count)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + " " + digits[i:]
	}
	return digits
}
