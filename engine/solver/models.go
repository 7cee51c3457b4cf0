package solver

import (
	_ "embed" // for the table and the weights
	"sync"

	"twenty48/engine/solver/internal/exact"
	"twenty48/engine/solver/internal/ntuple"
	"twenty48/engine/solver/internal/packed"
)

var (
	//go:embed weights/3x3.gz
	tableFile []byte
	//go:embed weights/4x4.gz
	networkFile []byte
)

// model is all that a search needs to know about 4×4.
type model struct {
	rules   *packed.Rules
	network *ntuple.Network
}

// Each file is read on first use, so a program that never asks pays nothing.
var (
	loadTable = sync.OnceValue(func() exact.Table { return mustDecode(exact.Decode(tableFile)) })
	loadModel = sync.OnceValue(func() model {
		return model{rules: packed.NewRules(ntuple.Size), network: mustDecode(ntuple.Decode(networkFile))}
	})
)

func mustDecode[T any](decoded T, err error) T {
	if err != nil {
		panic(err) // the file is part of the program, so this is a broken build
	}
	return decoded
}
