package art

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
)

const maxMarks = 3

// ValueChart draws a position's value at each move of a game, with points up the side and moves
// along the bottom. Up to three moves, counted from 1, are marked with the labels 1, 2 and 3.
// The scale starts at 0, so that a small change looks small.
func ValueChart(values []float64, marked []int) ([]byte, error) {
	if err := checkValues(values, marked); err != nil {
		return nil, err
	}
	c, style := newCard(390), plainLettering(22)
	low, high := min(0, slices.Min(values)), max(1, slices.Max(values))
	ticks := roundTicks(int(min(high, math.MaxInt32/10)), 4)
	plot := box{left: 20 + style.measure(grouped(ticks[len(ticks)-1])) + axisTextGap, top: 76, right: chartWidth - 36, bottom: 330}
	heightOf := func(value float64) float64 {
		return between(plot.bottom, plot.top, (value/2-low/2)/(high/2-low/2)) // in halves, which cannot overflow
	}
	place := func(index int) point { return point{moveX(plot, index+1, len(values)), heightOf(values[index])} }

	var line path
	for _, index := range outline(values, int(plot.width())/3, marked) {
		line = append(line, place(index))
	}
	c.shadeBelow(line, plot)
	for _, tick := range ticks {
		c.gridLine(plot, heightOf(float64(tick)), tick, style)
	}
	c.moveAxis(plot, len(values), style)
	c.stroke(3.5, chartBlue, line)
	c.disc(line[len(line)-1], 5, chartBlue)

	var marks []point
	for _, move := range marked {
		marks = append(marks, place(move-1))
	}
	c.flags(marks, box{plot.left, 20, plot.right, 56})
	return c.png()
}

// moveX is where a move, counted from 1, lies along the plot.
func moveX(plot box, move, moves int) float64 {
	if moves == 1 {
		return plot.centre().x
	}
	return between(plot.left, plot.right, float64(move-1)/float64(moves-1))
}

func (c canvas) moveAxis(plot box, moves int, style lettering) {
	for _, move := range roundTicks(moves, 5)[1:] {
		x := moveX(plot, move, moves)
		c.stroke(2, cardLine, path{{x, plot.bottom}, {x, plot.bottom + 7}})
		c.writeWithin(grouped(move), point{x, plot.bottom + 30}, style, cardMuted)
	}
}

func checkValues(values []float64, marked []int) error {
	if len(values) == 0 {
		return errors.New("a chart needs at least one value")
	}
	for i, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("the value at move %d is %v", i+1, value)
		}
	}
	if len(marked) > maxMarks {
		return fmt.Errorf("a chart marks at most %d moves, not %d", maxMarks, len(marked))
	}
	for _, move := range marked {
		if move < 1 || move > len(values) {
			return fmt.Errorf("cannot mark move %d of %d", move, len(values))
		}
	}
	return nil
}

// outline picks the indexes worth drawing, in order: the ends, the marked moves, and the lowest and
// highest of each column. Averaging would hide the sudden drops that the chart is there to show.
func outline(values []float64, columns int, marked []int) []int {
	picked := []int{0, len(values) - 1}
	for _, move := range marked {
		picked = append(picked, move-1)
	}
	first := 0
	for column := range slices.Chunk(values, (len(values)+columns-1)/columns) {
		picked = append(picked, first+slices.Index(column, slices.Min(column)), first+slices.Index(column, slices.Max(column)))
		first += len(column)
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}

// shadeBelow tints the plot under a line that runs from left to right, fading downward.
func (c canvas) shadeBelow(line path, plot box) {
	mask := image.NewAlpha(plot.pixels())
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		for x := math.Ceil(a.x); x < b.x; x++ {
			for y := math.Round(between(a.y, b.y, (x-a.x)/(b.x-a.x))); y < plot.bottom; y++ {
				mask.Pix[mask.PixOffset(int(x), int(y))] = uint8(between(90, 16, (y-plot.top)/plot.height()))
			}
		}
	}
	c.paint(mask, chartBlue)
}

// flags draws a numbered badge for each mark in a strip above the plot, and a line from it to the mark.
func (c canvas) flags(marks []point, strip box) {
	radius, y := strip.height()/2, strip.centre().y
	places := spreadOut(marks, strip, strip.height()+6)
	for i, mark := range marks {
		c.stroke(2, chartRed.toward(lightInk, 0.25), path{{places[i], y}, {mark.x, strip.bottom + 12}, mark})
	}
	for i, mark := range marks {
		c.disc(mark, 8, lightInk)
		c.disc(mark, 5.5, chartRed)
		c.disc(point{places[i], y}, radius, chartRed)
		c.write(strconv.Itoa(i+1), point{places[i], y}, plainLettering(20), lightInk)
	}
}

// spreadOut gives each mark an x in the strip, near its own and apart from the others. Costly moves
// often come in a row, and their badges would cover each other.
func spreadOut(marks []point, strip box, apart float64) []float64 {
	order := make([]int, len(marks))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(marks[a].x, marks[b].x) })
	places := make([]float64, len(marks))
	limit := strip.left
	for _, i := range order {
		places[i] = max(marks[i].x, limit)
		limit = places[i] + apart
	}
	limit = strip.right
	for _, i := range slices.Backward(order) {
		places[i] = min(places[i], limit)
		limit = places[i] - apart
	}
	return places
}
