package storage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"time"

	"twenty48/engine"
)

// formatVersion opens every record. Raise it when a layout in records.go changes, and go on
// reading the old one.
const formatVersion = 1

var errTruncated = errors.New("it ends too soon")

// layout walks the fields of a record in their stored order. One layout serves for both writing
// and reading, so the two cannot drift apart.
type layout[T any] func(*coder, *T)

// coder writes each field it is shown, or fills it in. After a fault it reads zeros.
type coder struct {
	data    []byte
	reading bool
	err     error
}

// encode frames a record: the version, the fields, and a CRC-32 of both.
func encode[T any](walk layout[T], record *T) string {
	c := coder{data: append(make([]byte, 0, 512), formatVersion)}
	walk(&c, record)
	return string(binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data)))
}

// decode fills in a record. Empty text is an absent record, which leaves it as it was.
func decode[T any](walk layout[T], text string, record *T) error {
	if text == "" {
		return nil
	}
	data := []byte(text)
	end := len(data) - crc32.Size
	switch {
	case end < 1:
		return errTruncated
	case crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]):
		return errors.New("its checksum does not match")
	case data[0] != formatVersion:
		return fmt.Errorf("it has format %d and this release reads %d: upgrade the bot", data[0], formatVersion)
	}
	c := coder{data: data[1:end], reading: true}
	walk(&c, record)
	if len(c.data) > 0 {
		c.fail(errors.New("it has bytes left over"))
	}
	return c.err
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.data = nil
}

func (c *coder) bytes(field []byte) {
	switch {
	case !c.reading:
		c.data = append(c.data, field...)
	case len(c.data) < len(field):
		c.fail(errTruncated)
	default:
		c.data = c.data[copy(field, c.data):]
	}
}

// number is an unsigned varint of at most limit.
func number[N ~int | ~int64 | ~uint8 | ~uint64](c *coder, field *N, limit N) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*field))
		return
	}
	switch value, length := binary.Uvarint(c.data); {
	case length <= 0:
		c.fail(errTruncated)
	case value > uint64(limit):
		c.fail(fmt.Errorf("it holds %d where the most is %d", value, uint64(limit)))
	default:
		*field, c.data = N(value), c.data[length:]
	}
}

func id[ID ~uint64](c *coder, field *ID) { number(c, field, math.MaxUint64) }

func (c *coder) count(field *int) { number(c, field, math.MaxInt32) }

func (c *coder) flag(field *bool) {
	bit := 0
	if *field {
		bit = 1
	}
	number(c, &bit, 1)
	*field = bit == 1
}

// moment is Unix milliseconds, with 0 for the zero time.
func (c *coder) moment(field *time.Time) {
	var millis int64
	if !field.IsZero() {
		millis = field.UnixMilli()
	}
	number(c, &millis, 1<<48)
	if c.reading && millis != 0 {
		*field = time.UnixMilli(millis).UTC()
	}
}

// length comes before a list. Every item takes a byte, which bounds what damage can allocate.
func (c *coder) length(items int) int {
	if c.reading {
		items = 0
	}
	number(c, &items, len(c.data))
	return items
}

func (c *coder) text(field *string) {
	buffer := make([]byte, c.length(len(*field)))
	copy(buffer, *field)
	c.bytes(buffer)
	*field = string(buffer)
}

func list[T any](c *coder, field *[]T, walk layout[T]) {
	if items := c.length(len(*field)); c.reading && items > 0 {
		*field = make([]T, items, items+1) // an update usually appends one
	}
	for i := range *field {
		walk(c, &(*field)[i])
	}
}

// largestStoredTile is the most that the five bits of a leaderboard score can hold.
const largestStoredTile engine.Tile = 1<<topTileBits - 1

func (c *coder) tile(field *engine.Tile) { number(c, field, largestStoredTile) }

func (c *coder) size(field *int) {
	number(c, field, engine.MaxSize)
	if c.reading && *field < engine.MinSize {
		c.fail(fmt.Errorf("it holds a game of size %d", *field))
	}
}

func (c *coder) board(field *engine.Board, size int) {
	tiles := field.Tiles()
	if c.reading {
		tiles = make([]engine.Tile, size*size)
	}
	for i := range tiles {
		c.tile(&tiles[i])
	}
	if c.reading {
		var err error
		if *field, err = engine.BoardOfTiles(size, tiles); err != nil {
			c.fail(err)
		}
	}
}
