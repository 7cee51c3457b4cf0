package art

import (
	"fmt"
	"slices"
	"strconv"
)

// RiskBar is the chance, from 0 to 1, that a game ends soon after a move, counted from 1.
type RiskBar struct {
	Move int
	Risk float64
}

// RiskChart draws bars on a scale from 0 to 100%, with a game's moves along the bottom. Up to three
// of the bars' moves are marked with the labels 1, 2 and 3.
func RiskChart(moves int, bars []RiskBar, marked []int) ([]byte, error) {
	if len(marked) > maxMarks {
		return nil, fmt.Errorf("a chart marks at most %d moves, not %d", maxMarks, len(marked))
	}
	const barWidth = 8
	c, style := newCard(390), plainLettering(26)
	grid := box{left: 20 + style.measure("100%") + axisTextGap, top: 76, right: chartWidth - 28, bottom: 330}
	plot := box{left: grid.left + barWidth, top: grid.top, right: grid.right - barWidth, bottom: grid.bottom}
	for percent := 0; percent <= 100; percent += 25 {
		y, text := between(grid.bottom, grid.top, float64(percent)/100), strconv.Itoa(percent)+"%"
		c.stroke(2, cardLine, path{{grid.left, y}, {grid.right, y}})
		c.write(text, point{grid.left - axisTextGap - style.measure(text)/2, y}, style, cardMuted)
	}
	c.moveAxis(plot, moves, style)

	top := func(bar RiskBar) point {
		return point{moveX(plot, bar.Move, moves), between(plot.bottom, plot.top, bar.Risk)}
	}
	for _, bar := range bars {
		if valid := bar.Move >= 1 && bar.Move <= moves && bar.Risk >= 0 && bar.Risk <= 1; !valid {
			return nil, fmt.Errorf("cannot draw a risk of %v at move %d of %d", bar.Risk, bar.Move, moves)
		}
		// The bar reaches a little past both ends, so that a risk of 0 still shows.
		tip := top(bar)
		c.roundedBox(box{tip.x - barWidth/2, tip.y - 2, tip.x + barWidth/2, plot.bottom + 2}, 2, chartBlue)
	}
	var marks []point
	for _, move := range marked {
		i := slices.IndexFunc(bars, func(bar RiskBar) bool { return bar.Move == move })
		if i < 0 {
			return nil, fmt.Errorf("cannot mark move %d, which has no bar", move)
		}
		marks = append(marks, top(bars[i]))
	}
	c.flags(marks, box{plot.left, 20, plot.right, 56})
	return c.png()
}
