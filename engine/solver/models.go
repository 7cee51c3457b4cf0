package solver

import (
	_ "embed" // for the weights
	"sync"

	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

var (
	//go:embed weights/3x3.gz
	weights3 []byte
	//go:embed weights/4x4.gz
	weights4 []byte
)

// model is all that a search needs to know about one size of board.
type model struct {
	rules   *packed.Rules
	network *ntuple.Network
}

// models builds each size's model on first use, so a program that never asks pays nothing.
var models = map[int]func() model{
	3: sync.OnceValue(func() model { return loadModel(3, weights3) }),
	4: sync.OnceValue(func() model { return loadModel(4, weights4) }),
}

func loadModel(size int, weights []byte) model {
	network, err := ntuple.Decode(weights)
	if err != nil {
		panic(err) // the file is part of the program, so this is a broken build
	}
	return model{rules: packed.NewRules(size), network: network}
}
