package ntuple

import (
	"math/bits"

	"twenty48/engine/solver/internal/packed"
)

// Network is a trained value function. It never changes, so goroutines can share it.
//
// Play meets only a few of the 67 million features. The network holds the weights of those side
// by side and finds one by counting the bits before it in a bitmap.
type Network struct {
	unit    float32
	stems   [Stems]stem
	pages   []page // the first is empty, and serves all stems whose features have no weights
	weights []int16
}

type stem struct {
	weight int32
	page   uint32
}

// page tells which features of one stem have a weight.
type page [Tips / blockLength]block

const blockLength = 32

type block struct {
	present uint32 // a bit for each tip
	first   uint32 // where its weights start
}

// Value estimates the points still to come after a slide, before the new tile appears.
func (n *Network) Value(slid packed.Board) float32 {
	var features Features
	features.Read(slid)

	// A look-up takes three dependent reads, each likely to miss the CPU cache. Doing one step for
	// all features before the next, without branches, lets the misses overlap.
	var sum int32
	var blocks [len(features)]block
	for i, feature := range &features {
		stem := n.stems[feature.Stem()]
		sum += stem.weight
		blocks[i] = n.pages[stem.page][feature%Tips/blockLength]
	}
	for i, block := range &blocks {
		bit := features[i] % blockLength
		index := block.first + uint32(bits.OnesCount32(block.present&(1<<bit-1)))
		present := block.present >> bit & 1
		sum += int32(n.weights[index*present])
	}
	return float32(sum) * n.unit
}
