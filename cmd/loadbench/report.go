package main

import (
	"fmt"
	"io"
	"math"
	"slices"
)

// report prints each figure as it comes, and keeps it for the table at the end.
type report struct {
	out  io.Writer
	part string
	rows []row
	// othersShares are the percentages of the cores that other programs took, one for each measurement.
	othersShares []float64
}

// row is one figure of the table.
type row struct {
	part, name, measured string
	target               string // empty for a figure that is only reported
	missed               bool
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
	millis    unit = "%.0f ms"
	seconds   unit = "%.1f s"
	megabytes unit = "%.0f MB"
	percent   unit = "%.1f%%"
)

func (u unit) format(value float64) string { return fmt.Sprintf(string(u), value) }

// figure adds a row that has no target.
func (r *report) figure(name, format string, values ...any) {
	r.add("", row{name: name, measured: fmt.Sprintf(format, values...)})
}

// atMost counts NaN, which stands for "nothing was measured", as a miss. So does atLeast.
func (r *report) atMost(name string, u unit, measured, target float64) {
	r.judge(name, u.format(measured), "at most "+u.format(target), measured <= target)
}

func (r *report) atLeast(name string, u unit, measured, target float64) {
	r.judge(name, u.format(measured), "at least "+u.format(target), measured >= target)
}

func (r *report) judge(name, measured, target string, met bool) {
	verdict := "ok"
	if !met {
		verdict = "MISS"
	}
	r.add(verdict, row{name: name, measured: measured, target: target, missed: !met})
}

func (r *report) add(verdict string, figure row) {
	figure.part = r.part
	r.rows = append(r.rows, figure)
	fmt.Fprintf(r.out, "  %-6s%-56s%14s   %s\n", verdict, figure.name, figure.measured, figure.target)
}

// failureAllowance is the percentage of inputs that may fail, which allows for one short stall of the machine.
const failureAllowance = 0.5

// fewFailures keeps a figure from looking good because inputs were refused.
func (r *report) fewFailures(inputs ...timeline) {
	all := slices.Concat(inputs...)
	if failed := all.where(event.failed); len(failed) > 0 {
		r.note("first of %d failures, after %.0f ms: %v", len(failed), inMillis(failed[0].latency), failed[0].cause())
	}
	r.atMost("Inputs refused, or answered too late", percent, all.percent(event.failed), failureAllowance)
}

func (r *report) verdicts() (met, missed int) {
	for _, figure := range r.rows {
		if figure.missed {
			missed++
		} else if figure.target != "" {
			met++
		}
	}
	return met, missed
}

func (r *report) warnIfBusy() {
	if share := median(r.othersShares); share > 20 {
		r.heading("Other programs took %.0f%% of the cores, so a miss says little about the bot: run this on an idle machine.", share)
	}
}

// printTable prints the table of docs/performance.md.
func (r *report) printTable() {
	r.heading("| Part | Figure | Measured | Target |\n|---|---|---|---|")
	for i, figure := range r.rows {
		part := "`" + figure.part + "`"
		if i > 0 && r.rows[i-1].part == figure.part {
			part = ""
		}
		if figure.missed {
			figure.measured += ", **missed**"
		}
		fmt.Fprintf(r.out, "| %s | %s | %s | %s |\n", part, figure.name, figure.measured, figure.target)
	}
}

// quantile is the value that this share of the values stays at or below, by linear interpolation.
// It is NaN if there are none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	index, fraction := math.Modf(share * float64(len(sorted)-1))
	if fraction == 0 {
		return sorted[int(index)]
	}
	return (1-fraction)*sorted[int(index)] + fraction*sorted[int(index)+1]
}

func median(values []float64) float64 { return quantile(values, 0.5) }
