package main

import (
	"slices"
	"testing"
	"time"
)

func TestATimelineTellsHowAnOverloadWasMet(t *testing.T) {
	start := time.Now()
	at := func(due, ended time.Duration, err error) event {
		return event{start.Add(due * time.Millisecond), start.Add(ended * time.Millisecond), err}
	}
	slowRefusal, outage, lateAnswer := at(600, 1100, errCrowded), at(700, 1200, errRefused), at(900, 4500, nil)
	inputs := timeline{at(0, 200, nil), at(500, 510, errCrowded), slowRefusal, outage, at(1000, 1300, nil), at(2000, 2200, nil), lateAnswer}

	if got := inputs.servedEachSecond(); !slices.Equal(got, []int{1, 1}) || inputs.servedRate() != 1 {
		t.Errorf("served %v, at %v a second; want one in each of two seconds", got, inputs.servedRate())
	}
	if got, want := inputs.mishandled(), (timeline{slowRefusal, outage, lateAnswer}); !slices.Equal(got, want) {
		t.Errorf("mishandled: got %v, want %v", got, want)
	}
	if got := inputs.normalAfter(start.Add(2*time.Second), time.Second); got != 2500*time.Millisecond {
		t.Errorf("normal after %v, want 2.5s", got)
	}
}
