package art

import (
	"fmt"
	"slices"
)

const maxBars = 20

// ScoresChart draws 1 to 20 scores as bars, oldest first. The best is golden and carries its number.
func ScoresChart(scores []int) ([]byte, error) {
	if len(scores) < 1 || len(scores) > maxBars {
		return nil, fmt.Errorf("a chart shows 1 to %d scores, not %d", maxBars, len(scores))
	}
	if worst := slices.Min(scores); worst < 0 {
		return nil, fmt.Errorf("%d is not a score", worst)
	}
	c, style := newCard(280), plainLettering(17)
	best := slices.Max(scores)
	ceiling := max(best, 4)
	ticks := roundTicks(ceiling, 4)
	plot := box{left: 24 + style.measure(grouped(ticks[len(ticks)-1])) + 2*axisTextGap, top: 54, right: chartWidth - 28, bottom: 248}
	heightOf := func(score int) float64 { return between(plot.bottom, plot.top, float64(score)/float64(ceiling)) }

	for _, tick := range ticks {
		c.gridLine(plot, heightOf(tick), tick, style)
	}
	slot := plot.width() / float64(len(scores))
	halfBar := min(slot*0.36, 40)
	for i, score := range scores {
		x := plot.left + slot*(float64(i)+0.5)
		bar, ink := box{x - halfBar, min(heightOf(score), plot.bottom-4), x + halfBar, plot.bottom + 1}, chartBlue
		if score == best {
			ink = gold
		}
		c.roundedBox(bar, min(5, bar.height()/2), ink)
		if i == slices.Index(scores, best) {
			c.writeWithin(grouped(best), point{x, bar.top - 22}, plainLettering(20), gold)
		}
	}
	return c.png()
}
