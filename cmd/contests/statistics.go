package main

import "math"

// rankCorrelation is Spearman's coefficient. It is 0 if all of x or all of y are tied.
func rankCorrelation(x, y []float64) float64 {
	x, y = ranks(x), ranks(y)
	spread := math.Sqrt(covariance(x, x) * covariance(y, y))
	if spread == 0 {
		return 0
	}
	return covariance(x, y) / spread
}

// ranks gives tied values the mean of their ranks.
func ranks(values []float64) []float64 {
	ranks := make([]float64, len(values))
	for i, value := range values {
		for _, other := range values {
			if other < value {
				ranks[i]++
			} else if other == value {
				ranks[i] += 0.5
			}
		}
	}
	return ranks
}

// covariance is that of a sample.
func covariance(x, y []float64) float64 {
	meanX, meanY, sum := mean(x), mean(y), 0.0
	for i := range x {
		sum += (x[i] - meanX) * (y[i] - meanY)
	}
	return sum / float64(len(x)-1)
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
