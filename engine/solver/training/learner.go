package training

import (
	"math"
	"unsafe"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

// lambda blends the two targets of TD(λ): 0 trusts the next board's value, 1 the game's outcome.
const lambda = 0.5

// decay is the factor by which a weight's error sums shrink at each update. Without it, the learning
// rate would fall to zero while the target still changes as play improves.
const decay = 0.999

// weight learns by temporal coherence: its rate is |errorSum| / absErrorSum. That stays near 1
// while its errors have one sign, and falls toward 0 once they cancel out.
type weight struct {
	value       float32
	errorSum    float32 // with decay
	absErrorSum float32 // with decay
}

func (w *weight) correct(miss, size float32) {
	w.errorSum = decay*w.errorSum + miss
	w.absErrorSum = decay*w.absErrorSum + size
	w.value += miss * abs(w.errorSum) / w.absErrorSum
}

// abs clears the sign bit, since a branch on it would be mispredicted half the time.
func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// learner is a network in training: every weight at full precision, about 800 MB.
type learner struct {
	stems    [ntuple.Stems]weight
	features [ntuple.Stems * ntuple.Tips]weight
}

func newLearner() *learner {
	l := new(learner)
	preferHugePages(l.bytes())
	return l
}

// value estimates the points still to come after a slide.
func (l *learner) value(features *ntuple.Features) float32 {
	var stems, own float32
	for _, feature := range features {
		stems += l.stems[feature.Stem()].value
		own += l.features[feature].value
	}
	return stems + own
}

// learn goes through a finished game from the end, so that what the last moves teach reaches
// the first ones in a single pass.
func (l *learner) learn(game []packed.Move) {
	var features ntuple.Features
	var target float32
	for i := len(game) - 1; i >= 0; i-- {
		features.Read(game[i].Slid)
		l.correct(&features, target-l.value(&features))
		target = float32(game[i].Points) + lambda*target + (1-lambda)*l.value(&features)
	}
}

func (l *learner) correct(features *ntuple.Features, miss float32) {
	miss /= float32(2 * len(features))
	if miss == 0 {
		return // a weight's first rate would be 0/0
	}
	size := abs(miss)
	for _, feature := range features {
		l.features[feature].correct(miss, size)
		l.stems[feature.Stem()].correct(miss, size)
	}
}

// bytes returns the weights' memory itself, not a copy.
func (l *learner) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(l)), unsafe.Sizeof(*l)) }
