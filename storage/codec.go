package storage

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"twenty48/engine"
)

var (
	errTruncated  = errors.New("it ends too soon")
	errUnstorable = errors.New("a record was not stored, as it could not be read back")
)

// layout walks the fields of a record in their stored order. One layout serves for both writing
// and reading, so the two cannot drift apart.
type layout[T any] func(*coder, *T)

// format is how one kind of record is stored: a version, the fields, and a CRC-32 of both.
type format[T any] struct {
	newest byte // version
	walk   layout[T]
}

// encode writes a record in the oldest version that holds it, so that an older release can read
// all that uses no newer feature.
func (f format[T]) encode(record *T) (string, error) {
	c := f.write(1, record)
	if c.needed > c.version {
		c = f.write(c.needed, record)
	}
	if c.version > f.newest {
		c.fail(fmt.Errorf("it needs version %d and its format ends at %d", c.version, f.newest))
	}
	if c.err != nil {
		return "", fmt.Errorf("%w: %T: %w", errUnstorable, record, c.err)
	}
	return string(binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))), nil
}

func (f format[T]) write(version byte, record *T) *coder {
	c := &coder{version: version, data: append(make([]byte, 0, 512), version)}
	f.walk(c, record)
	return c
}

// encodeFor is encode for a record that t will write. If it fails, t will not run.
func (f format[T]) encodeFor(t *transaction, record *T) string {
	text, err := f.encode(record)
	t.err = cmp.Or(t.err, err)
	return text
}

// decode fills in a record. Empty text is an absent record, which leaves it as it was.
func (f format[T]) decode(text string, record *T) error {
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
	case data[0] < 1 || data[0] > f.newest:
		return fmt.Errorf("it has format %d and this release reads up to %d: upgrade the bot", data[0], f.newest)
	}
	c := coder{version: data[0], data: data[1:end], reading: true}
	f.walk(&c, record)
	if len(c.data) > 0 {
		c.fail(errors.New("it has bytes left over"))
	}
	return c.err
}

// coder writes each field it is shown, or fills it in. Either way it checks the field's limits.
// After a fault it reads nothing more.
type coder struct {
	version byte // of the record
	needed  byte // in writing: the newest version that has a field in use
	data    []byte
	reading bool
	err     error
}

// since walks the fields that a version added. An older record lacks them, and they read as zero.
// So while they are all zero, the record does not need that version.
func (c *coder) since(version byte, fields func()) {
	switch {
	case version <= c.version:
		fields()
	case !c.reading:
		start := len(c.data)
		fields()
		if slices.ContainsFunc(c.data[start:], func(b byte) bool { return b != 0 }) {
			c.needs(version)
		}
		c.data = c.data[:start]
	}
}

func (c *coder) needs(version byte) { c.needed = max(c.needed, version) }

func (c *coder) fail(err error) {
	c.err = cmp.Or(c.err, err)
	if c.reading {
		c.data = nil
	}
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
	value := uint64(*field)
	if c.reading {
		var length int
		if value, length = binary.Uvarint(c.data); length <= 0 {
			c.fail(errTruncated)
			return
		}
		c.data = c.data[length:]
	} else {
		c.data = binary.AppendUvarint(c.data, value)
	}
	if value > uint64(limit) {
		c.fail(fmt.Errorf("it holds %d where the most is %d", value, uint64(limit)))
	} else if c.reading {
		*field = N(value)
	}
}

// enumeration is a type that knows its own values.
type enumeration interface {
	~uint8
	Valid() bool
}

func enum[E enumeration](c *coder, field *E) {
	if number(c, field, math.MaxUint8); !(*field).Valid() {
		c.fail(fmt.Errorf("it holds %T %d, which this release does not know", *field, uint8(*field)))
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
	limit := math.MaxInt32
	if c.reading {
		items, limit = 0, len(c.data)
	}
	number(c, &items, limit)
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
	if *field < engine.MinSize {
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
