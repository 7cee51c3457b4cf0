package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/time/rate"

	"twenty48/cmd/twenty48/internal/doctor"
	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/storage"
	"twenty48/storage/backup"
	"twenty48/storage/redisconn"
)

// bulkTimeout replaces the second that a player can wait, as these round trips are large.
const bulkTimeout = time.Minute

// standardStream is the file name that stands for standard output or input.
const standardStream = "-"

func runBackup(ctx context.Context, path string, stdout, stderr io.Writer) error {
	report, name := stdout, path
	if isStandardOutput(path) {
		report, name = stderr, "standard output"
	}
	out, err := openDestination(path, stdout)
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	defer out.close()
	conn, config, err := openForBulk(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	players, everySecond := 0, rate.Sometimes{Interval: time.Second}
	err = backup.Write(ctx, storage.New(conn.UniversalClient), out, func(written int) {
		players = written
		everySecond.Do(func() { fmt.Fprintf(stderr, "players so far: %d\n", players) })
	})
	if err == nil {
		err = out.finish(ctx, players, stderr)
	}
	if err != nil {
		return fmt.Errorf("no backup was made of %s: %w", config, explainBulk(ctx, err))
	}
	_, err = fmt.Fprintf(report, "backed up %s to %s; players: %d\n", config, name, players)
	return err
}

func runRestore(ctx context.Context, path string, stdout, stderr io.Writer) error {
	name := path
	if path == standardStream {
		name = "standard input"
	}
	file, err := openSource(path)
	if err != nil {
		return fmt.Errorf("cannot read the backup: %w", err)
	}
	defer file.Close()
	source, err := rereadable(file)
	if err != nil {
		return fmt.Errorf("cannot read the backup: %w", err)
	}
	conn, config, err := openForBulk(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	players, everySecond, store := 0, rate.Sometimes{Interval: time.Second}, storage.New(conn.UniversalClient)
	err = backup.Restore(ctx, store, source, func(written, total int) {
		players = written
		everySecond.Do(func() { fmt.Fprintf(stderr, "players so far: %d of %d\n", written, total) })
	})
	if errors.Is(err, storage.ErrUnavailable) || errors.Is(err, backup.ErrNotKept) || (err != nil && ctx.Err() != nil) {
		return fmt.Errorf("the restore to %s is not finished, and can be run again: %w", config, explainBulk(ctx, err))
	} else if err != nil {
		return fmt.Errorf("cannot restore %s to %s: %w", name, config, err)
	}
	for _, warning := range doctor.RedisWarnings(ctx, config, conn) {
		fmt.Fprintln(stderr, "warning:", warning)
	}
	_, err = fmt.Fprintf(stdout, "restored %s to %s; players: %d\n", name, config, players)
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
	if errors.Is(err, storage.ErrUnfinishedRestore) {
		return storage.ErrUnfinishedRestore
	}
	if errors.Is(err, backup.ErrNotKept) {
		return fmt.Errorf("%w: raise maxmemory, and set maxmemory-policy to noeviction", err)
	}
	return doctor.Explain(err)
}
