// Package record turns the game's values into the bytes that Redis holds, and back. It does no I/O.
//
// A record is a version byte, its fields, and a CRC-32. Each kind has a [Format], whose layout function
// lists the fields in their stored order and serves for both encoding and decoding:
//
//	var Progress = Format[match.Progress]{newest: 1, walk: progressLayout}
//
//	func progressLayout(c *coder, p *match.Progress) {
//		c.count(&p.Score)
//		c.flag(&p.Started)
//	}
//
// To add a field, raise newest to 2 and end the layout with
//
//	c.since(2, func() { c.count(&p.Added) })
//
// While that field is zero the record is still written as version 1, which an older release can read.
// A record does not repeat an id that its key or hash field already gives. Each feature's layouts
// have a file of their own, and docs/storage.md lists them all.
package record

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
)

// ErrUnstorable means that a value is outside the limits that decoding checks.
var ErrUnstorable = errors.New("a record was not stored, as it could not be read back")

var errTruncated = errors.New("it ends too soon")

// layout walks the fields of a record in their stored order. One layout serves for both writing
// and reading, so the two cannot drift apart.
type layout[T any] func(*coder, *T)

// Format encodes and decodes one kind of record.
type Format[T any] struct {
	newest byte // version
	walk   layout[T]
}

// Encode writes a record in the oldest version that holds it, so that an older release can read
// any record that uses no newer feature.
func (f Format[T]) Encode(record *T) (string, error) {
	c := f.write(1, record)
	if c.needed > c.version {
		c = f.write(c.needed, record)
	}
	if c.version > f.newest {
		c.fail(fmt.Errorf("it needs version %d and its format ends at %d", c.version, f.newest))
	}
	if c.err != nil {
		return "", fmt.Errorf("%w: %T: %w", ErrUnstorable, record, c.err)
	}
	return string(binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))), nil
}

func (f Format[T]) write(version byte, record *T) *coder {
	c := &coder{version: version, data: append(make([]byte, 0, 512), version)}
	f.walk(c, record)
	return c
}

// Decode fills in a record. Empty text means that none is stored, and leaves the record unchanged.
func (f Format[T]) Decode(text string, record *T) error {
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

// coder encodes or decodes the fields that a layout passes to it, and checks their limits either way.
// It keeps the first error, and decodes nothing after it.
type coder struct {
	version byte // of the record
	needed  byte // when encoding: the oldest version that holds the fields seen so far
	data    []byte
	reading bool
	err     error
}

// since walks the fields that a version added. They decode as zero from an older record, so a record
// needs that version only if one of them is not zero.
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
