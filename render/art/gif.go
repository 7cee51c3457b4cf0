package art

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"time"
)

// unchanged is the palette index of a see-through pixel, which keeps what the frame before showed.
const unchanged = 0

// gifWriter builds a looping GIF89a a frame at a time, storing only what changed. The encoder in
// image/gif wants all frames at once, which for a replay is tens of megabytes.
type gifWriter struct {
	file       []byte
	shown      *image.Paletted
	row        []byte
	compressor lzw.Writer
	compressed bytes.Buffer
}

func newGIFWriter(bounds image.Rectangle, colours []rgb) *gifWriter {
	const globalTableOf256 = 0xF7
	w := &gifWriter{file: []byte("GIF89a"), shown: image.NewPaletted(bounds, nil), row: make([]byte, bounds.Dx())}
	w.appendWords(bounds.Dx(), bounds.Dy())
	w.file = append(w.file, globalTableOf256, 0, 0)
	var table [256]rgb
	copy(table[:], colours)
	for _, colour := range table {
		w.file = append(w.file, byte(colour>>16), byte(colour>>8), byte(colour))
	}
	w.file = append(w.file, "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	return w
}

// add shows a frame for a while. The frame may be reused afterwards.
func (w *gifWriter) add(frame *image.Paletted, delay time.Duration) error {
	const (
		extension, graphicControl, imageDescriptor = 0x21, 0xF9, 0x2C
		keepPreviousWithTransparency               = 0x05
		bitsPerPixel                               = 8
		longestBlock                               = 255
	)
	area := w.changedRows(frame)
	w.compressed.Reset()
	w.compressor.Reset(&w.compressed, lzw.LSB, bitsPerPixel)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if _, err := w.compressor.Write(w.difference(rowOf(w.shown, y), rowOf(frame, y))); err != nil {
			return fmt.Errorf("encode GIF: %w", err)
		}
	}
	if err := w.compressor.Close(); err != nil {
		return fmt.Errorf("encode GIF: %w", err)
	}
	copy(w.shown.Pix, frame.Pix)

	w.file = append(w.file, extension, graphicControl, 4, keepPreviousWithTransparency)
	w.appendWords(int(delay / (10 * time.Millisecond)))
	w.file = append(w.file, unchanged, 0, imageDescriptor)
	w.appendWords(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	w.file = append(w.file, 0, bitsPerPixel)
	for block := range slices.Chunk(w.compressed.Bytes(), longestBlock) {
		w.file = append(append(w.file, byte(len(block))), block...)
	}
	w.file = append(w.file, 0)
	return nil
}

func (w *gifWriter) finish() []byte {
	const trailer = 0x3B
	return append(w.file, trailer)
}

// changedRows is the band in which the frame differs from what is shown. A frame cannot be empty,
// so it is at least one row.
func (w *gifWriter) changedRows(frame *image.Paletted) image.Rectangle {
	same := func(y int) bool { return bytes.Equal(rowOf(w.shown, y), rowOf(frame, y)) }
	area := frame.Rect
	for area.Dy() > 1 && same(area.Min.Y) {
		area.Min.Y++
	}
	for area.Dy() > 1 && same(area.Max.Y-1) {
		area.Max.Y--
	}
	return area
}

// difference blanks the stretches of a row that stay as they are. Short ones are left in, because
// a row riddled with holes compresses worse than a whole one.
func (w *gifWriter) difference(shown, next []byte) []byte {
	const stretch = 32
	copy(w.row, next)
	for start := 0; start < len(next); start += stretch {
		if end := min(start+stretch, len(next)); bytes.Equal(shown[start:end], next[start:end]) {
			clear(w.row[start:end])
		}
	}
	return w.row
}

func (w *gifWriter) appendWords(words ...int) {
	for _, word := range words {
		w.file = binary.LittleEndian.AppendUint16(w.file, uint16(word))
	}
}

func rowOf(picture *image.Paletted, y int) []byte {
	return picture.Pix[y*picture.Stride:][:picture.Stride]
}
