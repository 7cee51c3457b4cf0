package art

import (
	"image"
	"math"
	"slices"
	"testing"

	"twenty48/engine"
)

// patches finds the stretches of columns in which a colour appears within an area, left to right.
func patches(picture image.Image, area image.Rectangle, colours ...rgb) []image.Rectangle {
	var found []image.Rectangle
	for x := area.Min.X; x < area.Max.X; x++ {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if !slices.Contains(colours, rgbOf(picture.At(x, y))) {
				continue
			}
			pixel := image.Rect(x, y, x+1, y+1)
			if last := len(found) - 1; last >= 0 && found[last].Max.X >= x {
				found[last] = found[last].Union(pixel)
			} else {
				found = append(found, pixel)
			}
		}
	}
	return found
}

func TestBarsAreInOrderAndToScale(t *testing.T) {
	file, err := ScoresChart([]int{1000, 4000, 2000, 3000})
	picture := decodePNG(t, file, err)
	bars := patches(picture, picture.Bounds(), chartBlue)
	if len(bars) != 3 {
		t.Fatalf("found %d blue bars, want 3", len(bars))
	}
	for i, bar := range bars {
		if ratio := float64(bar.Dy()) / float64(bars[0].Dy()); math.Abs(ratio-float64(i+1)) > 0.1 {
			t.Errorf("the bar of %d000 is %.2f times that of 1000", i+1, ratio)
		}
	}
	best := patches(picture, bars[0].Union(bars[2]), gold)
	if len(best) != 1 || best[0].Min.X < bars[0].Max.X || best[0].Max.X > bars[1].Min.X {
		t.Errorf("gold is at %v, want one bar between %v and %v", best, bars[0], bars[1])
	}
}

func TestEveryScoreGetsABar(t *testing.T) {
	for _, scores := range [][]int{{0}, {0, math.MaxInt, 4}, slices.Repeat([]int{8, 900}, 10)} {
		file, err := ScoresChart(scores)
		picture := decodePNG(t, file, err)
		justAboveTheAxis := image.Rect(0, 246, chartWidth, 247)
		if bars := patches(picture, justAboveTheAxis, chartBlue, gold); len(bars) != len(scores) {
			t.Errorf("%v has %d bars", scores, len(bars))
		}
	}
}

func TestScoresChartRefuses(t *testing.T) {
	for _, scores := range [][]int{nil, make([]int, 21), {4, -4}} {
		if _, err := ScoresChart(scores); err == nil {
			t.Errorf("%v was drawn", scores)
		}
	}
}

func TestValueChartKeepsADropOfOneMoveInTheLongestGame(t *testing.T) {
	values := slices.Repeat([]float64{100}, engine.MaxActions)
	values[len(values)/4] = 0
	file, err := ValueChart(values, nil)
	picture := decodePNG(t, file, err)
	lowerHalf := image.Rect(0, 200, chartWidth, 300)
	if drop := patches(picture, lowerHalf, chartBlue); len(drop) != 1 || drop[0].Min.X < 240 || drop[0].Max.X > 260 {
		t.Errorf("the line dips at %v, want once, a quarter of the way along", drop)
	}
}

func TestValueChartHasAScaleThatItsLineKeepsTo(t *testing.T) {
	file, err := ValueChart([]float64{2000, 2000, 2000, 4000}, nil)
	picture := decodePNG(t, file, err)
	var rows []int // of the numbers up the side, from the top
	for y, inNumber := 0, false; y < 345; y++ {
		inked := len(patches(picture, image.Rect(0, y, 100, y+1), cardMuted)) > 0
		if inked && !inNumber {
			rows = append(rows, y)
		}
		inNumber = inked
	}
	line := patches(picture, image.Rect(200, 0, 300, 390), chartBlue)
	if len(rows) != 5 || len(line) != 1 || line[0].Min.Y < rows[2] || line[0].Max.Y > rows[2]+22 {
		t.Errorf("the numbers start at rows %v and the line is at %v; want 4,000 down to 0, and the line beside the third", rows, line)
	}
}

func TestValueChartShowsEveryBadgeApart(t *testing.T) {
	rising := make([]float64, 1000)
	for i := range rising {
		rising[i] = float64(i)
	}
	for _, marked := range [][]int{{500}, {1, 2, 2}, {1000, 999, 998}} {
		file, err := ValueChart(rising, marked)
		badges := patches(decodePNG(t, file, err), image.Rect(0, 0, chartWidth, 56), chartRed)
		if len(badges) != len(marked) {
			t.Errorf("marks %v give the badges %v", marked, badges)
		}
	}
}

func TestBadgesKeepTheOrderGivenAndStayInTheStrip(t *testing.T) {
	got := spreadOut([]point{{x: 100}, {x: 10}, {x: 99}}, box{left: 0, right: 100}, 20)
	if want := []float64{100, 10, 80}; !slices.Equal(got, want) {
		t.Errorf("badges are at %v, want %v", got, want)
	}
}

func TestValueChartDrawsAnyFiniteValues(t *testing.T) {
	for _, values := range [][]float64{{5}, {0, 0}, {-math.MaxFloat64, math.MaxFloat64}} {
		file, err := ValueChart(values, nil)
		picture := decodePNG(t, file, err)
		if line := patches(picture, picture.Bounds(), chartBlue); len(line) != 1 {
			t.Errorf("%v gives the line %v", values, line)
		}
	}
}

func TestValueChartRefuses(t *testing.T) {
	for name, test := range map[string]struct {
		values []float64
		marked []int
	}{
		"no values":           {},
		"not a number":        {values: []float64{1, math.NaN()}},
		"infinity":            {values: []float64{math.Inf(-1)}},
		"move 0":              {[]float64{1, 2}, []int{0}},
		"a move past the end": {[]float64{1, 2}, []int{3}},
		"four marks":          {[]float64{1, 2, 3, 4}, []int{1, 2, 3, 4}},
	} {
		if _, err := ValueChart(test.values, test.marked); err == nil {
			t.Errorf("%s was drawn", name)
		}
	}
}

func TestRoundTicks(t *testing.T) {
	for limit, want := range map[int][]int{1: {0, 1}, 9: {0, 2, 4, 6, 8}, 26_749: {0, 10_000, 20_000}, 1500: {0, 500, 1000, 1500}} {
		if got := roundTicks(limit, 4); !slices.Equal(got, want) {
			t.Errorf("ticks up to %d are %v, want %v", limit, got, want)
		}
	}
}

func TestChartInksStandOut(t *testing.T) {
	for _, pair := range [][2]rgb{{cardMuted, cardFill}, {chartBlue, cardFill}, {gold, cardFill}, {lightInk, chartRed}, {lightInk, betterGreen}} {
		if ratio := contrast(pair[0], pair[1]); ratio < 4.5 {
			t.Errorf("%06x on %06x has a contrast of %.2f", pair[0], pair[1], ratio)
		}
	}
}
