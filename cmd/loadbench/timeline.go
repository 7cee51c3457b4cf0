package main

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// answerWindow is Discord's. A later answer would have been refused.
const answerWindow = 3 * time.Second

// event is one input.
type event struct {
	due     time.Time
	latency time.Duration
	counts  bool
	err     error // nil if it was served
}

func (e event) failed() bool { return e.err != nil || e.latency > answerWindow }

// cause says why an input failed.
func (e event) cause() error { return cmp.Or(e.err, errors.New("the answer came too late")) }

// timeline is the inputs of a run, in no particular order.
type timeline []event

func (t timeline) where(keep func(event) bool) timeline {
	return slices.DeleteFunc(slices.Clone(t), func(e event) bool { return !keep(e) })
}

func (t timeline) counted() int { return len(t.where(func(e event) bool { return e.counts })) }

// percent is the share of the inputs that match.
func (t timeline) percent(match func(event) bool) float64 {
	return 100 * float64(len(t.where(match))) / float64(len(t))
}

// latency is a quantile over the inputs that were served, in milliseconds.
func (t timeline) latency(share float64) float64 {
	var latencies []float64
	for _, e := range t {
		if e.err == nil {
			latencies = append(latencies, inMillis(e.latency))
		}
	}
	return quantile(latencies, share)
}

// dueBetween is the inputs that were due from one moment until another.
func (t timeline) dueBetween(from, until time.Time) timeline {
	return t.where(func(e event) bool { return !e.due.Before(from) && e.due.Before(until) })
}

// servedRate is the answers a second that came from one moment until another.
func (t timeline) servedRate(from, until time.Time) float64 {
	served := t.where(func(e event) bool {
		answered := e.due.Add(e.latency)
		return !e.failed() && !answered.Before(from) && answered.Before(until)
	})
	return float64(len(served)) / until.Sub(from).Seconds()
}

func inMillis(d time.Duration) float64 { return d.Seconds() * 1e3 }
