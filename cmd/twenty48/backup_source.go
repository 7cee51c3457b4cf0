package main

import (
	"errors"
	"io"
	"os"
	"slices"
)

// openSource opens a backup so that it can be read more than once: first to check it, then to restore it.
func openSource(path string) (io.ReadSeekCloser, error) {
	if path == standardStream {
		exitAtFirstSignal()
		return &replayed{source: os.Stdin}, nil
	}
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		return os.Open(path)
	}
	exitAtFirstSignal()
	file, err := os.Open(path)
	return &replayed{source: file}, err
}

// replayed keeps what it has read from a pipe, so that it can start over. It uses memory and no
// temporary file, since the backup may have been decrypted on its way in.
type replayed struct {
	source io.ReadCloser
	chunks [][]byte
	next   int    // the index of the next chunk to replay
	unread []byte // what is left of the last one
}

func (r *replayed) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && r.next < len(r.chunks) {
		r.unread = r.chunks[r.next]
		r.next++
	}
	if len(r.unread) > 0 {
		n := copy(p, r.unread)
		r.unread = r.unread[n:]
		return n, nil
	}
	n, err := r.source.Read(p)
	if n > 0 {
		r.chunks = append(r.chunks, slices.Clone(p[:n]))
		r.next++
	}
	return n, err
}

// Seek goes only to the start.
func (r *replayed) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekStart {
		return 0, errors.ErrUnsupported
	}
	r.next, r.unread = 0, nil
	return 0, nil
}

func (r *replayed) Close() error { return r.source.Close() }
