package exact

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"twenty48/engine/solver/internal/packed"
)

// Table lists, in rising order, every board after a slide that a game can reach at a checkpoint.
// It never changes, so goroutines can share it.
type Table []entry

// entry has a canonical board in its upper 48 bits, and the points still to come in the rest.
type entry uint64

func entryOf(board packed.Board, points uint16) entry { return entry(board)<<16 | entry(points) }

func (e entry) board() packed.Board { return packed.Board(e >> 16) }

func (e entry) points() uint16 { return uint16(e) }

func (t Table) find(board packed.Board) (points float64, ok bool) {
	i, _ := slices.BinarySearch(t, entryOf(board, 0))
	if i == len(t) || t[i].board() != board {
		return 0, false
	}
	return float64(t[i].points()), true
}

// Encode makes a table file: gzip over a run of unsigned varints. They are the count of boards,
// each board's distance from the one before, and each board's points. Grouping them by kind compresses best.
func (t Table) Encode() ([]byte, error) {
	plain := binary.AppendUvarint(nil, uint64(len(t)))
	var previous packed.Board
	for _, e := range t {
		plain, previous = binary.AppendUvarint(plain, uint64(e.board()-previous)), e.board()
	}
	for _, e := range t {
		plain = binary.AppendUvarint(plain, uint64(e.points()))
	}

	var file bytes.Buffer
	compressor := gzip.NewWriter(&file)
	_, err := compressor.Write(plain)
	err = errors.Join(err, compressor.Close())
	return file.Bytes(), err
}

// Decode reads a table file.
func Decode(file []byte) (Table, error) {
	plain, err := gzip.NewReader(bytes.NewReader(file))
	var table Table
	if err == nil {
		table, err = readTable(bufio.NewReader(plain))
	}
	if err != nil {
		return nil, fmt.Errorf("table file: %w", err)
	}
	return table, nil
}

func readTable(in *bufio.Reader) (Table, error) {
	const mostBoards = 1 << 25 // more than 3×3 has, so that a damaged count cannot take all memory
	count, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	}
	if count > mostBoards {
		return nil, fmt.Errorf("%d boards are too many", count)
	}
	table := make(Table, count)
	var board packed.Board
	for i := range table {
		distance, err := binary.ReadUvarint(in)
		if err != nil {
			return nil, err
		}
		board += packed.Board(distance)
		table[i] = entryOf(board, 0)
	}
	for i, e := range table {
		points, err := binary.ReadUvarint(in)
		if err != nil {
			return nil, err
		}
		table[i] = entryOf(e.board(), uint16(points))
	}
	_, err = io.Copy(io.Discard, in) // the end is where gzip verifies its checksum
	return table, err
}
