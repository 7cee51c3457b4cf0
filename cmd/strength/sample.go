package main

import "math"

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
