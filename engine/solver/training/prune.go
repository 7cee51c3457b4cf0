package training

import (
	"math"
	"slices"

	"twenty48/engine/solver/internal/ntuple"
)

// pruned rounds the weights to whole units and keeps at most limit feature weights. Stem weights all stay.
func (l *learner) pruned(unit, limit int) *ntuple.Weights {
	weights := &ntuple.Weights{Unit: unit, Features: mostImportant(l.features[:], unit, limit)}
	for i, stem := range &l.stems {
		weights.Stems[i] = stem.units(unit)
	}
	return weights
}

func mostImportant(features []weight, unit, limit int) []ntuple.Weight {
	threshold := importanceThreshold(features, unit, limit)
	var kept []ntuple.Weight
	for feature, weight := range features {
		if units := weight.units(unit); units != 0 && weight.importance() > threshold {
			kept = append(kept, ntuple.Weight{Feature: ntuple.Feature(feature), Units: units})
		}
	}
	return kept
}

// importanceThreshold is the importance of the first weight that does not fit.
func importanceThreshold(features []weight, unit, limit int) float32 {
	var importances []float32
	for _, weight := range features {
		if weight.units(unit) != 0 {
			importances = append(importances, weight.importance())
		}
	}
	if len(importances) <= limit {
		return 0
	}
	slices.Sort(importances)
	return importances[len(importances)-limit-1]
}

// importance estimates the squared error that dropping a weight would add over many games.
// Its absErrorSum estimates how often it is used.
func (w weight) importance() float32 { return w.absErrorSum * w.value * w.value }

func (w weight) units(unit int) int16 {
	return int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(w.value)/float64(unit)))))
}
