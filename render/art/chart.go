package art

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

func newCard(height int) canvas {
	c := newCanvas(chartWidth, height)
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

// writeWithin centres text on a point, or as near to it as the card's edges allow.
func (c canvas) writeWithin(text string, centre point, style lettering, ink rgb) {
	reach := style.measure(text)/2 + 16
	centre.x = clamp(centre.x, reach, chartWidth-reach)
	c.write(text, centre, style, ink)
}
