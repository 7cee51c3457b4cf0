// Package archive is the format of a backup file: one line that names the format, then a gzip
// stream of gob-encoded entries. gzip's checksum and length show whether the file is complete.
package archive

import (
	"bufio"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

const (
	title   = "twenty48 backup "
	heading = title + "1\n"
)

// Limits of one entry, so that a small file cannot make a reader allocate a lot. The largest real entry
// is the log of the longest game, 125 KB, and a large key is written in pages of about 1,000 values.
const (
	maxEntryBytes  = 8 << 20
	maxEntryValues = 100_000
)

// Discard is the Type of an entry that cancels all earlier entries whose key begins with its Key.
const Discard = "discard"

var errTooLarge = fmt.Errorf("an entry is over the limit of %d MiB or %d values", maxEntryBytes>>20, maxEntryValues)

// errForeign means that a file is no backup at all.
var errForeign = errors.New("the file is not a backup made by `twenty48 backup`")

// Entry is a Redis key, or a part of one. A key holds the values of all its entries.
// The order of the fields is part of the format.
type Entry struct {
	Key string
	// Type is as Redis's TYPE names it.
	Type string
	// Values are a string, members, fields each with its value, or members each with its score.
	Values []string
	// Expires is in Unix milliseconds, and 0 for never.
	Expires int64
}

// Size is the number of bytes in the entry's strings.
func (e *Entry) Size() int {
	size := len(e.Key) + len(e.Type)
	for _, value := range e.Values {
		size += len(value)
	}
	return size
}

// Writer writes a backup, which is whole only after Close.
type Writer struct {
	buffer     *bufio.Writer
	compressor *gzip.Writer
	encoder    *gob.Encoder
}

// NewWriter starts a backup on w.
func NewWriter(w io.Writer) *Writer {
	buffer := bufio.NewWriter(w)
	_, _ = buffer.WriteString(heading)                           // it fits in the buffer
	compressor, _ := gzip.NewWriterLevel(buffer, gzip.BestSpeed) // it fails only for an unknown level
	return &Writer{buffer, compressor, gob.NewEncoder(compressor)}
}

// Write adds entries. It refuses one that [Read] would refuse.
func (w *Writer) Write(entries ...Entry) error {
	const lengthBytes, otherBytes = 4, 64 // the most that gob adds to each value, and to the rest
	for _, entry := range entries {
		if len(entry.Values) > maxEntryValues || entry.Size()+lengthBytes*len(entry.Values)+otherBytes > maxEntryBytes {
			return fmt.Errorf("%w: the bot writes no key as large as %s, so delete it", errTooLarge, entry.Key)
		}
		if err := w.encoder.Encode(entry); err != nil {
			return err
		}
	}
	return nil
}

// Close ends the backup. It leaves the underlying writer open.
func (w *Writer) Close() error {
	if err := w.compressor.Close(); err != nil {
		return err
	}
	return w.buffer.Flush()
}

// Read yields a backup's entries, and an error last if the file is not whole.
func Read(r io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		stream, err := open(r)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		for {
			if _, err := stream.Peek(1); errors.Is(err, io.EOF) { // gzip has verified its checksum
				return
			}
			entry, err := readEntry(stream)
			if err != nil {
				yield(Entry{}, broken(err))
				return
			}
			if !yield(entry, nil) {
				return
			}
		}
	}
}

// Begins reports whether r starts as a backup of any format does.
func Begins(r io.Reader) bool {
	start, _ := bufio.NewReader(r).Peek(len(title))
	return string(start) == title
}

func open(r io.Reader) (*bufio.Reader, error) {
	start, err := io.ReadAll(io.LimitReader(r, int64(len(heading))))
	switch text := string(start); {
	case err != nil:
		return nil, err
	case !strings.HasPrefix(text, title):
		return nil, errForeign
	case text != heading:
		return nil, errors.New("the backup is of a later format, or was copied as text: upgrade the bot, or copy it again as binary")
	}
	decompressor, err := gzip.NewReader(r)
	if err != nil {
		return nil, broken(err)
	}
	return bufio.NewReader(decompressor), nil
}

func broken(cause error) error {
	return fmt.Errorf("the backup is damaged or cut short (%w): copy it again, or use another", cause)
}
