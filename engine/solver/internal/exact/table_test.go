package exact

import (
	"slices"
	"testing"

	"twenty48/engine/solver/internal/packed"
)

var smallTable = Table{entryOf(0x21, 0), entryOf(0x22, 5468), entryOf(0x0aaa_0aaa_0aaa, 65535)}

func TestADecodedTableHoldsWhatWasEncoded(t *testing.T) {
	file, err := smallTable.Encode()
	if err != nil {
		t.Fatal(err)
	}
	table, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for board, want := range map[packed.Board]float64{0x21: 0, 0x22: 5468, 0x0aaa_0aaa_0aaa: 65535} {
		if got, ok := table.find(board); !ok || got != want {
			t.Errorf("board %x: got %v, %v; want %v", board, got, ok, want)
		}
	}
	for _, board := range []packed.Board{0x1, 0x23, 0x0aaa_0aaa_0aab} {
		if _, ok := table.find(board); ok {
			t.Errorf("board %x was found", board)
		}
	}
}

func TestDecodeRefusesDamagedFiles(t *testing.T) {
	file, err := smallTable.Encode()
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(file)
	flipped[len(file)-6] ^= 1
	for name, damaged := range map[string][]byte{"empty": nil, "cut short": file[:len(file)/2], "wrong checksum": flipped} {
		if _, err := Decode(damaged); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
