// Package record turns the game's values into the bytes that Redis holds, and back. It does no I/O.
//
// A record is a version byte, its fields, and a CRC-32. Each kind has a [Format], whose layout function
// lists the fields in their stored order and serves for both encoding and decoding:
//
//	var Progress Format[match.Progress] = progressLayout
//
//	func progressLayout(c *coder, p *match.Progress) {
//		c.count(&p.Score)
//		c.flag(&p.Started)
//	}
//
// Every record is written in the newest [Version]. A field that a version adds goes at the end of its
// layout, and reads as zero from an older record:
//
//	if c.version >= 5 {
//		c.count(&p.Added)
//	}
//
// A record does not repeat an id that its key or hash field already gives. Each feature's layouts
// have a file of their own.
package record

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// ErrUnstorable means that a value is outside the limits that decoding checks.
var ErrUnstorable = errors.New("a record was not stored, as it could not be read back")

var errTruncated = errors.New("it ends too soon")

// Version is the format of stored data that this release writes. It reads every earlier one.
const Version = 4

// Format walks the fields of one kind of record in their stored order. It serves for both encoding
// and decoding, so the two cannot drift apart.
type Format[T any] func(*coder, *T)

// Encode returns a record's bytes, or [ErrUnstorable].
func (f Format[T]) Encode(record *T) (string, error) {
	c := coder{version: Version, data: append(make([]byte, 0, 512), Version)}
	if f(&c, record); c.err != nil {
		return "", fmt.Errorf("%w: %T: %w", ErrUnstorable, record, c.err)
	}
	return string(binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))), nil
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
	case data[0] < 1 || data[0] > Version:
		return fmt.Errorf("it has format %d and this release reads up to %d: upgrade the bot", data[0], Version)
	}
	c := coder{version: data[0], data: data[1:end], reading: true}
	f(&c, record)
	if len(c.data) > 0 {
		c.fail(errors.New("it has bytes left over"))
	}
	return c.err
}

// coder encodes or decodes the fields that a layout passes to it, and checks their limits either way.
// It keeps the first error, and decodes nothing after it.
type coder struct {
	version byte // of the record
	data    []byte
	reading bool
	err     error
}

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
