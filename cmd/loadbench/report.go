package main

import (
	"fmt"
	"io"
	"math"
	"slices"
)

// report prints each figure as it comes, and counts the verdicts.
type report struct {
	out         io.Writer
	met, missed int
}

func (r *report) printf(format string, values ...any) {
	fmt.Fprintf(r.out, format+"\n", values...)
}

// figure prints a line that has no target.
func (r *report) figure(format string, values ...any) { r.printf("      "+format, values...) }

// judge prints a line with its verdict.
func (r *report) judge(met bool, format string, values ...any) {
	if met {
		r.met++
		r.printf("ok    "+format, values...)
	} else {
		r.missed++
		r.printf("MISS  "+format, values...)
	}
}

// atMost counts NaN, which stands for "nothing was measured", as a miss.
func (r *report) atMost(name string, measured, target float64) {
	r.judge(measured <= target, "%s: %.4g (at most %g)", name, measured, target)
}

// quantile is the value that this share of the values stays at or below. It is NaN if there are none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[int(math.Round(share*float64(len(values)-1)))]
}

func median(values []float64) float64 { return quantile(values, 0.5) }
