package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"twenty48/storage/backup"
)

// destination is where a backup is written.
type destination interface {
	io.Writer
	// finish is called once the backup is complete. It writes any warning to stderr.
	finish(ctx context.Context, players int, stderr io.Writer) error
	// close is always called last. Without finish, it leaves an earlier backup as it was.
	close()
}

// openDestination writes into a pipe or a device, and replaces only a plain file that is a backup.
func openDestination(path string, stdout io.Writer) (destination, error) {
	if isStandardOutput(path) {
		exitAtFirstSignal()
		return stream{Writer: stdout}, nil
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice) != 0:
		exitAtFirstSignal()
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return stream{Writer: file, file: file}, err
	default:
		if err := checkReplaceable(path, info); err != nil {
			return nil, err
		}
	}
	path = followLinks(path)
	dir, name := filepath.Split(path)
	partial, err := os.CreateTemp(dir+".", name+".*.partial")
	return replacement{File: partial, path: path}, err
}

// isStandardOutput also knows it by another name, such as /dev/stdout.
func isStandardOutput(path string) bool {
	named, _ := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	return path == standardStream || os.SameFile(named, stdout)
}

// exitAtFirstSignal is for work on a pipe, which may block where no context can end it.
func exitAtFirstSignal() { signal.Reset(os.Interrupt, syscall.SIGTERM) }

// checkReplaceable keeps a mistyped name from destroying some other file.
func checkReplaceable(path string, info fs.FileInfo) error {
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if info.Size() == 0 || backup.IsBackup(file) {
			return nil
		}
	}
	return fmt.Errorf("%s is there already, and is not a backup to replace: name a new file", path)
}

// followLinks returns the file that a chain of links ends at, which need not exist yet. The caller's
// os.Stat has ruled out a loop. Paths are not cleaned, as that would misread ".." after a linked folder.
func followLinks(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target
		}
		path = target
	}
}

// stream is standard output, a pipe or a device.
type stream struct {
	io.Writer
	file *os.File // nil for standard output
}

func (s stream) finish(context.Context, int, io.Writer) error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}

func (s stream) close() { _ = s.file.Close() }

// replacement is a temporary file, readable by its owner alone, that takes path's place when it is complete.
type replacement struct {
	*os.File
	path string
}

func (r replacement) finish(ctx context.Context, players int, stderr io.Writer) error {
	if err := errors.Join(r.Sync(), r.Close()); err != nil {
		return err
	}
	reason, err := reasonToKeep(ctx, r.path, players)
	if err != nil {
		return err
	}
	if reason != "" {
		kept, err := renameWithDate(r.path)
		if err != nil {
			return err
		}
		fmt.Fprintf(stderr, "warning: %s, so it was kept as %s\n", reason, kept)
	}
	return os.Rename(r.Name(), r.path)
}

func (r replacement) close() {
	_ = r.Close()
	_ = os.Remove(r.Name())
}

// reasonToKeep says why the backup at path must not be lost to one of so many players, or returns "".
func reasonToKeep(ctx context.Context, path string, players int) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	earlier, err := backup.CountPlayers(ctx, file)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err == nil && 2*players < earlier:
		return fmt.Sprintf("the earlier backup has over twice as many players (%d against %d)", earlier, players), nil
	case err == nil:
		return "", nil
	}
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		return "", nil
	}
	return "the earlier backup is damaged or from a later release", nil // it may hold more
}

// renameWithDate adds the time of its last change to a file's name, and replaces no other file.
func renameWithDate(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	dated := path + "." + info.ModTime().UTC().Format("2006-01-02T150405Z")
	name := dated
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name, os.Rename(path, name)
		}
		name = fmt.Sprint(dated, ".", n)
	}
}
