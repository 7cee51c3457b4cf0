package main

import (
	"bytes"
	"io"
	"os"

	"twenty48/storage/backup"
)

// rereadable returns a backup that can be read twice: first to check it, then to restore it. One
// from a pipe is held in memory and not in a temporary file, since it may have been decrypted on its way in.
func rereadable(file *os.File) (io.ReadSeeker, error) {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file, nil
	}
	var start bytes.Buffer
	if !backup.IsBackup(io.TeeReader(file, &start)) {
		return bytes.NewReader(start.Bytes()), nil // for the restore to refuse, as the pipe may never end
	}
	data, err := io.ReadAll(io.MultiReader(&start, file))
	return bytes.NewReader(data), err
}

// openSource opens the backup to restore.
func openSource(path string) (*os.File, error) {
	if info, err := os.Stat(path); path == standardStream || err == nil && !info.Mode().IsRegular() {
		exitAtFirstSignal()
	}
	if path == standardStream {
		return os.Stdin, nil
	}
	return os.Open(path)
}
