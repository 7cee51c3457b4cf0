package ntuple

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"twenty48/engine"
	"twenty48/engine/solver/internal/packed"
)

func TestFeaturesAreTheDrawnTuples(t *testing.T) {
	// Cells are numbered from 1, row by row. A feature reads backwards: tuple, stem, tip.
	want := [tuples]Feature{0x0_4321_65, 0x1_8765_a9, 0x2_6521_a9, 0x3_7632_ba}
	tiles := make([]engine.Tile, Size*Size)
	for i := range tiles {
		tiles[i] = engine.Tile(i+1) & packed.LargestTile
	}
	var features Features
	features.Read(packed.Pack(Size, tiles))
	for tuple := range tuples {
		if got := features[tuple*symmetries]; got != want[tuple] {
			t.Errorf("tuple %d: got %x, want %x", tuple, got, want[tuple])
		}
	}
}

func TestDecodedNetworkSumsTheWeightsThatWereEncoded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	randomUnits := func() int16 { return int16(random.Uint32()) }
	weights := &Weights{Unit: 8}
	own := map[Feature]int16{0: randomUnits(), Stems*Tips - 1: randomUnits()}
	boards := []packed.Board{0, ^packed.Board(0)}
	var features Features
	for range 1000 {
		// Few different tiles make features share their blocks.
		board := packed.Board(random.Uint64() & 0x3333_3737_3333_f333)
		boards = append(boards, board)
		features.Read(board)
		for _, feature := range features {
			weights.Stems[feature.Stem()] = randomUnits()
			if random.IntN(4) == 0 {
				own[feature] = randomUnits()
			}
		}
	}
	for _, feature := range slices.Sorted(maps.Keys(own)) {
		weights.Features = append(weights.Features, Weight{feature, own[feature]})
	}

	network, err := Decode(encode(t, weights))
	if err != nil {
		t.Fatal(err)
	}
	for _, board := range boards {
		want := 0
		features.Read(board)
		for _, feature := range features {
			want += weights.Unit * (int(weights.Stems[feature.Stem()]) + int(own[feature]))
		}
		if got := network.Value(board); got != float32(want) {
			t.Fatalf("board %x is worth %v, want %d", board, got, want)
		}
	}
}

func TestDecodeRefusesDamagedFiles(t *testing.T) {
	file := encode(t, &Weights{Unit: 1, Features: []Weight{{7, 1}}})
	flipped := slices.Clone(file)
	flipped[len(file)-6] ^= 1
	for name, damaged := range map[string][]byte{
		"empty":          nil,
		"cut short":      file[:len(file)/2],
		"wrong checksum": flipped,
		"no unit":        encode(t, &Weights{}),
		"out of order":   encode(t, &Weights{Unit: 1, Features: []Weight{{7, 1}, {6, 1}}}),
	} {
		if _, err := Decode(damaged); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func encode(t *testing.T, weights *Weights) []byte {
	t.Helper()
	file, err := weights.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return file
}
