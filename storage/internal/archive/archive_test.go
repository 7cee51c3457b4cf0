package archive

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func readAll(file []byte) (entries []Entry, err error) {
	for entry, err := range Read(bytes.NewReader(file)) {
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// gob reports an empty message as io.EOF, long before gzip comes to its checksum.
func TestAZeroBetweenEntriesIsNotTheEnd(t *testing.T) {
	var file bytes.Buffer
	w := NewWriter(&file)
	must(t, w.Write(Entry{Key: "first"}))
	_, err := w.compressor.Write([]byte{0})
	must(t, err)
	must(t, w.Write(Entry{Key: "second"}))
	must(t, w.Close())
	if entries, err := readAll(file.Bytes()); err == nil {
		t.Errorf("read %v as the whole file", entries)
	}
}

func TestNoFlippedBitChangesWhatIsRead(t *testing.T) {
	var want []Entry
	for i := range 8 {
		want = append(want, Entry{Key: fmt.Sprint("key:", i), Type: "hash", Values: []string{"field", string(make([]byte, i))}, Expires: int64(i)})
	}
	var file bytes.Buffer
	w := NewWriter(&file)
	must(t, w.Write(want...))
	must(t, w.Close())
	if entries, err := readAll(file.Bytes()); !reflect.DeepEqual(entries, want) {
		t.Fatalf("the whole file reads as %v (%v)", entries, err)
	}
	for bit := range 8 * file.Len() {
		changed := slices.Clone(file.Bytes())
		changed[bit/8] ^= 1 << (bit % 8)
		// Some bits, such as those of gzip's date, mean nothing.
		if entries, err := readAll(changed); err == nil && !reflect.DeepEqual(entries, want) {
			t.Errorf("with bit %d flipped, %d of %d entries were read as the whole file", bit, len(entries), len(want))
		}
	}
}
