package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
)

// This file reads the part of gob's wire format that an Entry uses. gob's own decoder has no limits
// to set, and allocates up to gigabytes for a message or a list that claims to be that large.

var errMalformed = errors.New("an entry is malformed")

// readEntry reads messages up to the next entry. Those before the first describe its type.
func readEntry(stream *bufio.Reader) (Entry, error) {
	for {
		size, err := readUint(stream)
		if err != nil {
			return Entry{}, err
		}
		if size > maxEntryBytes {
			return Entry{}, errTooLarge
		}
		data := make([]byte, size)
		if _, err := io.ReadFull(stream, data); err != nil {
			return Entry{}, err
		}
		m := message{rest: bytes.NewBuffer(data)}
		if typeID := m.int(); typeID >= 0 { // a negative id begins the description of a type
			entry := m.entry()
			return entry, m.err
		}
	}
}

// readUint reads a byte below 128, or else a negated count and that many bytes, high byte first.
func readUint(r io.ByteReader) (value uint64, err error) {
	first, err := r.ReadByte()
	if err != nil || first < 0x80 {
		return uint64(first), err
	}
	if -first > 8 {
		return 0, errMalformed
	}
	for range -first {
		next, err := r.ReadByte()
		if err != nil {
			return 0, err
		}
		value = value<<8 | uint64(next)
	}
	return value, nil
}

// message is one gob message. After the first error, every read returns zero.
type message struct {
	rest *bytes.Buffer
	err  error
}

// entry reads a struct: each field that is not zero follows the step from the last field's number to its own.
func (m *message) entry() (entry Entry) {
	var field uint64
	for step := m.uint(); step != 0; step = m.uint() {
		field += step
		switch field {
		case 1:
			entry.Key = m.string()
		case 2:
			entry.Type = m.string()
		case 3:
			entry.Values = m.strings()
		case 4:
			entry.Expires = m.int()
		default:
			m.fail(errMalformed)
		}
	}
	if m.rest.Len() > 0 {
		m.fail(errMalformed)
	}
	return entry
}

func (m *message) fail(err error) {
	m.err = cmp.Or(m.err, err)
	m.rest.Reset()
}

func (m *message) uint() uint64 {
	value, err := readUint(m.rest)
	if err != nil {
		m.fail(errMalformed)
	}
	return value
}

// int has its sign in the lowest bit.
func (m *message) int() int64 {
	value := m.uint()
	if value&1 == 1 {
		return ^int64(value >> 1)
	}
	return int64(value >> 1)
}

func (m *message) string() string {
	length := m.uint()
	if length > uint64(m.rest.Len()) {
		m.fail(errMalformed)
		return ""
	}
	return string(m.rest.Next(int(length)))
}

func (m *message) strings() []string {
	count := m.uint()
	if count > maxEntryValues {
		m.fail(errTooLarge)
		return nil
	}
	values := make([]string, count)
	for i := range values {
		values[i] = m.string()
	}
	return values
}
