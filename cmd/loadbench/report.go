package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"
)

// report prints the figures as they come, and counts the verdicts.
type report struct {
	out         io.Writer
	met, missed int
}

func (r *report) heading(format string, values ...any) {
	fmt.Fprintf(r.out, "\n"+format+"\n", values...)
}

func (r *report) note(format string, values ...any) {
	fmt.Fprintf(r.out, "        "+format+"\n", values...)
}

// unit is the format of a figure.
type unit string

const (
	count     unit = "%.0f"
	times     unit = "%.2f×"
	millis    unit = "%.1f ms"
	seconds   unit = "%.1f s"
	megabytes unit = "%.1f MB"
	percent   unit = "%.0f%%"
)

func (r *report) atMost(name string, u unit, measured, target float64) {
	r.judge(name, u, measured, "at most", target, measured <= target)
}

func (r *report) atLeast(name string, u unit, measured, target float64) {
	r.judge(name, u, measured, "at least", target, measured >= target)
}

func (r *report) judge(name string, u unit, measured float64, bound string, target float64, met bool) {
	verdict := "ok"
	if met {
		r.met++
	} else {
		verdict = "MISS"
		r.missed++
	}
	fmt.Fprintf(r.out, "  %-6s%-48s%10s   %s %s\n", verdict, name, fmt.Sprintf(string(u), measured), bound, fmt.Sprintf(string(u), target))
}

// quantile is the value that this share of the values stays at or below. It is zero if there are none.
func quantile[T cmp.Ordered](values []T, share float64) (value T) {
	if len(values) == 0 {
		return value
	}
	return slices.Sorted(slices.Values(values))[min(len(values)-1, int(share*float64(len(values))))]
}

func inMillis(d time.Duration) float64 { return d.Seconds() * 1e3 }
