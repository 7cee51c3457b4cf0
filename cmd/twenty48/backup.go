package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/time/rate"

	"twenty48/cmd/twenty48/settings"
	"twenty48/storage"
	"twenty48/storage/redisconn"
)

const (
	// bulkTimeout replaces the second that a player can wait, as these round trips are large.
	bulkTimeout    = time.Minute
	backupAttempts = 3
)

func runBackup(ctx context.Context, path string, stdout, stderr io.Writer) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	conn, config, err := openForBulk(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	players, everySecond := 0, rate.Sometimes{Interval: time.Second}
	for range backupAttempts {
		err = writeWhole(path, func(file io.Writer) error {
			return storage.New(conn.UniversalClient).Backup(ctx, file, func(written int) {
				players = written
				everySecond.Do(func() { fmt.Fprintf(stderr, "players so far: %d\n", players) })
			})
		})
		if !errors.Is(err, storage.ErrConflict) {
			break
		}
		err = errors.New("a leaderboard was reset, or an event opened or cancelled, during the backup")
		fmt.Fprintln(stderr, err)
	}
	if err != nil {
		return fmt.Errorf("no backup was made of %s: %w", config, explainBulk(ctx, err))
	}
	_, err = fmt.Fprintf(stdout, "backed up %s to %s; players: %d\n", config, path, players)
	return err
}

func runRestore(ctx context.Context, path string, stdout, stderr io.Writer) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	conn, config, err := openForBulk(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	players, everySecond, store := 0, rate.Sometimes{Interval: time.Second}, storage.New(conn.UniversalClient)
	err = store.Restore(ctx, file, func(written, total int) {
		players = written
		everySecond.Do(func() { fmt.Fprintf(stderr, "players so far: %d of %d\n", written, total) })
	})
	if errors.Is(err, storage.ErrUnavailable) || (err != nil && ctx.Err() != nil) {
		return fmt.Errorf("the restore to %s is not finished, and can be run again: %w", config, explainBulk(ctx, err))
	} else if err != nil {
		return fmt.Errorf("cannot restore %s to %s: %w", path, config, err)
	}
	if risk := dataAtRisk(ctx, conn); risk != "" {
		fmt.Fprintln(stderr, "warning:", risk)
	}
	_, err = fmt.Fprintf(stdout, "restored %s to %s; players: %d\n", path, config, players)
	return err
}

// openForBulk needs no setting but those of Redis.
func openForBulk(ctx context.Context) (*redisconn.Conn, redisconn.Config, error) {
	config, err := settings.LoadRedis()
	if err != nil {
		return nil, config, err
	}
	if config.URL == redisconn.Memory {
		return nil, config, errors.New("REDIS_URL=memory is a store inside the running bot, which no other process can reach: point it at a real Redis")
	}
	config.Timeout = bulkTimeout
	conn, err := redisconn.Open(ctx, config)
	return conn, config, err
}

func explainBulk(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errors.New("it was interrupted")
	}
	if refusal, ok := refusalOf(err); ok {
		return errors.New(refusal.String())
	}
	return err
}

// checkReplaceable keeps a slip of the hand from costing some other file.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if info.Size() == 0 || storage.IsBackup(file) {
			return nil
		}
	}
	return fmt.Errorf("%s is there already, and is not a backup to replace: name a new file", path)
}

// writeWhole gives path its new content all at once or not at all, readable by its owner alone.
func writeWhole(path string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := write(file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
