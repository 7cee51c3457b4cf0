package main

import (
	"math"
	"slices"
)

// sample is one figure, taken at least once.
type sample []float64

func (s sample) mean() float64 {
	sum := 0.0
	for _, x := range s {
		sum += x
	}
	return sum / float64(len(s))
}

// standardError is the uncertainty of the mean.
func (s sample) standardError() float64 {
	mean, squares := s.mean(), 0.0
	for _, x := range s {
		squares += (x - mean) * (x - mean)
	}
	return math.Sqrt(squares / float64(len(s)*max(1, len(s)-1)))
}

// quantile is the least figure that the given share of the sample does not exceed.
func (s sample) quantile(share float64) float64 {
	rank := int(math.Ceil(share * float64(len(s))))
	return slices.Sorted(slices.Values(s))[max(0, rank-1)]
}

func (s sample) shareFrom(least float64) float64 {
	count := 0
	for _, x := range s {
		if x >= least {
			count++
		}
	}
	return float64(count) / float64(len(s))
}
