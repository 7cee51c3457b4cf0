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

// ranks counts from 0 for the least figure. Equal figures share the mean of their places.
func (s sample) ranks() sample {
	ranks := make(sample, len(s))
	for i, x := range s {
		for j, other := range s {
			if other < x {
				ranks[i]++
			} else if other == x && j != i {
				ranks[i] += 0.5
			}
		}
	}
	return ranks
}

// rankCorrelation is Spearman's: 1 if two samples put their subjects in the same order, −1 if in the opposite.
func rankCorrelation(a, b sample) float64 {
	a, b = a.ranks(), b.ranks()
	var products, squaresA, squaresB float64
	for i := range a {
		x, y := a[i]-a.mean(), b[i]-b.mean()
		products, squaresA, squaresB = products+x*y, squaresA+x*x, squaresB+y*y
	}
	return products / math.Sqrt(squaresA*squaresB)
}
