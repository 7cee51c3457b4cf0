package archive

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"twenty48/engine/expect"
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

func TestAZeroBetweenEntriesIsNotTheEnd(t *testing.T) {
	var file bytes.Buffer
	w := NewWriter(&file)
	expect.NoError(t, w.Write(Entry{Key: "first"}))
	_, err := w.compressor.Write([]byte{0})
	expect.NoError(t, err)
	expect.NoError(t, w.Write(Entry{Key: "second"}))
	expect.NoError(t, w.Close())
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
	expect.NoError(t, w.Write(want...))
	expect.NoError(t, w.Close())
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

func TestEntriesReadAsGobWroteThem(t *testing.T) {
	want := []Entry{
		{},
		{Expires: -1},
		{Type: "only", Expires: math.MaxInt64},
		{Key: strings.Repeat("k", 128), Values: []string{"", "\xff\x80"}, Expires: math.MinInt64},
		{Key: "many", Values: make([]string, maxEntryValues)},
		{Key: "large", Values: []string{string(make([]byte, maxEntryBytes-100))}},
	}
	var file bytes.Buffer
	w := NewWriter(&file)
	expect.NoError(t, w.Write(want...))
	expect.NoError(t, w.Close())
	if entries, err := readAll(file.Bytes()); !reflect.DeepEqual(entries, want) {
		t.Errorf("%d entries were read, which differ from those written (%v)", len(entries), err)
	}
}

func TestAnEntryOverTheLimitIsRefusedWithLittleMemory(t *testing.T) {
	for _, entry := range []Entry{
		{Key: "large", Values: []string{string(make([]byte, 3*maxEntryBytes))}},
		{Key: "many", Values: make([]string, 20*maxEntryValues)},
	} {
		var file bytes.Buffer
		w := NewWriter(&file)
		if err := w.Write(entry); !errors.Is(err, errTooLarge) {
			t.Errorf("writing %s: got %v, want %v", entry.Key, err, errTooLarge)
		}
		expect.NoError(t, gob.NewEncoder(w.compressor).Encode(entry))
		expect.NoError(t, w.Close())

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readAll(file.Bytes())
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, errTooLarge) || allocated > maxEntryBytes {
			t.Errorf("reading %s: got %v after allocating %d bytes", entry.Key, err, allocated)
		}
	}
}

// FuzzReadEntry checks that an entry which gob can read too means the same to both.
func FuzzReadEntry(f *testing.F) {
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	if err := encoder.Encode(Entry{}); err != nil {
		f.Fatal(err)
	}
	described := bytes.Clone(stream.Bytes())
	stream.Reset()
	if err := encoder.Encode(Entry{Key: "key", Type: "hash", Values: []string{"field", ""}, Expires: 1 << 40}); err != nil {
		f.Fatal(err)
	}
	f.Add(stream.Bytes())
	f.Fuzz(func(t *testing.T, message []byte) {
		got, err := readEntry(bufio.NewReader(bytes.NewReader(message)))
		decoder := gob.NewDecoder(bytes.NewReader(slices.Concat(described, message)))
		var want Entry
		if err != nil || decoder.Decode(new(Entry)) != nil || decoder.Decode(&want) != nil {
			return
		}
		if got.Key != want.Key || got.Type != want.Type || got.Expires != want.Expires || !slices.Equal(got.Values, want.Values) {
			t.Errorf("read %+v, and gob reads %+v", got, want)
		}
	})
}
