package ntuple

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// Weights is a network as the trainer saves it, in whole units.
type Weights struct {
	Unit     int // in points
	Stems    [Stems]int16
	Features []Weight // in rising order of feature; one left out weighs nothing
}

// Weight is the weight of one feature.
type Weight struct {
	Feature Feature
	Units   int16
}

// Encode makes a weights file: gzip over a run of signed varints. They are the size, the unit,
// the counts of features and of stems that have any, every stem's weight, each feature's
// distance from the one before, and each feature's weight. Grouping them by kind compresses best.
func (w *Weights) Encode() ([]byte, error) {
	var plain []byte
	put := func(number int) { plain = binary.AppendVarint(plain, int64(number)) }
	put(Size)
	put(w.Unit)
	put(len(w.Features))
	put(w.stemsInUse())
	for _, units := range &w.Stems {
		put(int(units))
	}
	previous := Feature(0)
	for _, weight := range w.Features {
		put(int(weight.Feature - previous))
		previous = weight.Feature
	}
	for _, weight := range w.Features {
		put(int(weight.Units))
	}

	var file bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&file, gzip.HuffmanOnly)
	if err != nil {
		return nil, err
	}
	_, err = compressor.Write(plain)
	err = errors.Join(err, compressor.Close())
	return file.Bytes(), err
}

func (w *Weights) stemsInUse() int {
	count := 0
	for i, weight := range w.Features {
		if i == 0 || weight.Feature.Stem() != w.Features[i-1].Feature.Stem() {
			count++
		}
	}
	return count
}

// Decode reads a weights file straight into a network, without a temporary copy of the weights.
func Decode(file []byte) (*Network, error) {
	plain, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("weights file: %w", err)
	}
	in := numbers{reader: bufio.NewReader(plain)}
	in.next(Size, Size)
	network := &Network{unit: float32(in.next(1, 1<<16))}
	// Both start with a zero entry, for what is absent.
	network.weights = make([]int16, 1+in.next(0, Stems*Tips))
	network.pages = make([]page, 1, 1+in.next(0, Stems))

	for i := range network.stems {
		network.stems[i].weight = int32(in.nextWeight())
	}
	feature := 0
	for index := 1; index < len(network.weights); index++ {
		feature += in.next(0, Stems*Tips-1-feature)
		network.place(Feature(feature), index)
	}
	for index := 1; index < len(network.weights); index++ {
		network.weights[index] = in.nextWeight()
	}
	if err := in.finish(); err != nil {
		return nil, fmt.Errorf("weights file: %w", err)
	}
	return network, nil
}

// place notes where a feature's weight is. Features must come in rising order.
func (n *Network) place(feature Feature, index int) {
	stem := &n.stems[feature.Stem()]
	if stem.page == 0 {
		stem.page = uint32(len(n.pages))
		n.pages = append(n.pages, page{})
	}
	block := &n.pages[stem.page][feature%Tips/blockLength]
	if block.present == 0 {
		block.first = uint32(index)
	}
	block.present |= 1 << (feature % blockLength)
}

// numbers reads varints. It keeps the first error, and gives the least allowed number from then on.
type numbers struct {
	reader *bufio.Reader
	err    error
}

func (n *numbers) next(least, most int) int {
	if n.err != nil {
		return least
	}
	number, err := binary.ReadVarint(n.reader)
	if err == nil && (number < int64(least) || number > int64(most)) {
		err = fmt.Errorf("%d is outside %d to %d", number, least, most)
	}
	if n.err = err; err != nil {
		return least
	}
	return int(number)
}

func (n *numbers) nextWeight() int16 { return int16(n.next(math.MinInt16, math.MaxInt16)) }

// finish reads to the end, which is where gzip verifies its checksum.
func (n *numbers) finish() error {
	if n.err != nil {
		return n.err
	}
	_, err := io.Copy(io.Discard, n.reader)
	return err
}
