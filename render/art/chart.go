package art

import "math"

// Charts and replays bring their own background, so they look the same in every chat theme.
const (
	cardFill  rgb = 0x1F2027
	cardLine  rgb = 0x3C3E4A
	cardMuted rgb = 0xA9ACBA
	chartBlue rgb = 0x62A8FF
	chartRed  rgb = 0xD63A26
)

// Charts are drawn about twice as large as a client shows them, to stay sharp on phones.
const chartWidth = 800

// axisTextGap lies between a scale's numbers and its plot.
const axisTextGap = 12

func newCard(height int) canvas { return newCardOf(chartWidth, height) }

func newCardOf(width, height int) canvas {
	c := newCanvas(width, height)
	c.roundedBox(boxOf(c.Rect), 20, cardLine)
	c.roundedBox(boxOf(c.Rect).inset(2), 18, cardFill)
	return c
}

// roundTicks counts from 0 up to limit in at most the given number of steps, each 1, 2 or 5 times
// a power of ten.
func roundTicks(limit, steps int) []int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if limit/step > steps {
				continue
			}
			ticks := make([]int, limit/step+1)
			for i := range ticks {
				ticks[i] = i * step
			}
			return ticks
		}
	}
}

// gridLine rules a plot at a height, and writes the count that it stands for to its left.
func (c canvas) gridLine(plot box, y float64, count int, style lettering) {
	y, text := math.Round(y), grouped(count)
	c.stroke(2, cardLine, path{{plot.left, y}, {plot.right, y}})
	c.write(text, point{plot.left - axisTextGap - style.measure(text)/2, y}, style, cardMuted)
}

// writeWithin centres text on a point, or as near to it as the card's edges allow.
func (c canvas) writeWithin(text string, centre point, style lettering, ink rgb) {
	reach := style.measure(text)/2 + 16
	centre.x = clamp(centre.x, reach, chartWidth-reach)
	c.write(text, centre, style, ink)
}
