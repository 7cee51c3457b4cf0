package main

import (
	"errors"
	"slices"
	"time"
)

// atOnce is the longest that a refusal may take. It is less than one round trip to the distant Redis.
const atOnce = 150 * time.Millisecond

// event is an input's place in time.
type event struct {
	due, ended time.Time
	err        error // nil if it was served
}

func (e event) latency() time.Duration { return e.ended.Sub(e.due) }

// timeline is the inputs of one run, in the order in which they ended.
type timeline []event

func (t timeline) span() (first, last time.Time) {
	byDue := func(a, b event) int { return a.due.Compare(b.due) }
	return slices.MinFunc(t, byDue).due, slices.MaxFunc(t, byDue).due
}

// servedEachSecond counts the answers in each whole second for which the load lasted.
func (t timeline) servedEachSecond() []int {
	first, last := t.span()
	served := make([]int, last.Sub(first)/time.Second)
	for _, e := range t {
		if second := int(e.ended.Sub(first) / time.Second); e.err == nil && second < len(served) {
			served[second]++
		}
	}
	return served
}

// servedRate leaves out the answers that came after the load had ended.
func (t timeline) servedRate() float64 {
	first, last := t.span()
	served := t.where(func(e event) bool { return e.err == nil && e.ended.Before(last) })
	return float64(len(served)) / last.Sub(first).Seconds()
}

// steadyRate is the inputs that were served a second, without the first and the last fifth of them.
func (t timeline) steadyRate() float64 {
	served := t.where(func(e event) bool { return e.err == nil })
	middle := served[len(served)/5 : len(served)-len(served)/5]
	if len(middle) == 0 {
		return 0
	}
	// Answers come in batches, so a very short run would seem to have taken no time.
	return float64(len(middle)) / max(2*distance, middle[len(middle)-1].ended.Sub(middle[0].ended)).Seconds()
}

func (t timeline) refused() timeline {
	return t.where(func(e event) bool { return errors.Is(e.err, errCrowded) })
}

// mishandled are the inputs that were neither served in time, nor told at once that there was no room.
func (t timeline) mishandled() timeline {
	return t.where(func(e event) bool {
		if errors.Is(e.err, errCrowded) {
			return e.latency() > atOnce
		}
		return e.err != nil || e.latency() > answerWindow
	})
}

// normalAfter is how long after a moment the last input ended that failed, or took longer than is usual.
func (t timeline) normalAfter(moment time.Time, usual time.Duration) time.Duration {
	troubled := t.where(func(e event) bool { return e.err != nil || e.latency() > usual })
	if len(troubled) == 0 {
		return 0
	}
	return max(0, troubled[len(troubled)-1].ended.Sub(moment))
}

func (t timeline) latency(share float64) time.Duration {
	latencies := make([]time.Duration, len(t))
	for i, e := range t {
		latencies[i] = e.latency()
	}
	return quantile(latencies, share)
}

func (t timeline) where(keep func(event) bool) timeline {
	return slices.DeleteFunc(slices.Clone(t), func(e event) bool { return !keep(e) })
}
