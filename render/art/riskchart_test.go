package art

import (
	"image"
	"math"
	"testing"
)

func TestRiskBarsAreInPlaceAndToScale(t *testing.T) {
	file, err := RiskChart(101, []RiskBar{{1, 0}, {26, 1}, {51, 0.5}, {101, 0.25}}, []int{101})
	picture := decodePNG(t, file, err)
	bars := patches(picture, picture.Bounds(), chartBlue)
	if len(bars) != 4 {
		t.Fatalf("found the bars %v, want 4", bars)
	}
	if height := float64(bars[2].Dy()) / float64(bars[1].Dy()); math.Abs(height-0.5) > 0.02 || bars[0].Dy() > 5 {
		t.Errorf("risks of 0, 1 and 0.5 give the bars %v", bars[:3])
	}
	if along := float64(bars[1].Min.X-bars[0].Min.X) / float64(bars[3].Min.X-bars[0].Min.X); math.Abs(along-0.25) > 0.02 {
		t.Errorf("move 26 of 101 is %.2f of the way along", along)
	}
	if badges := patches(picture, image.Rect(0, 0, chartWidth, 56), chartRed); len(badges) != 1 || !badges[0].Overlaps(bars[3].Sub(image.Pt(0, 250))) {
		t.Errorf("the badges are at %v, want one above %v", badges, bars[3])
	}
}

func TestRiskChartRefuses(t *testing.T) {
	for name, test := range map[string]struct {
		bar    RiskBar
		marked []int
	}{
		"not a number":         {bar: RiskBar{1, math.NaN()}},
		"a risk over 1":        {bar: RiskBar{1, 1.5}},
		"a move past the end":  {bar: RiskBar{3, 0}},
		"a mark without a bar": {RiskBar{1, 0}, []int{2}},
		"four marks":           {RiskBar{1, 0}, []int{1, 1, 1, 1}},
	} {
		if _, err := RiskChart(2, []RiskBar{test.bar}, test.marked); err == nil {
			t.Errorf("%s was drawn", name)
		}
	}
}
