package storage

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

const entriesPerTrip = 1000

// ErrHoldsGames means that a restore would mix a backup with games that are already there.
var ErrHoldsGames = errors.New("this Redis already holds games: point REDIS_URL at an empty database, or empty this one")

// CheckRestored fails with [ErrUnfinishedRestore] while the store holds only a part of a backup.
func (s *Store) CheckRestored(ctx context.Context) error {
	found, err := s.client.Exists(ctx, keys.Restore).Result()
	if found > 0 {
		return ErrUnfinishedRestore
	}
	return s.redis.Classify(err)
}

// Restore checks a whole backup and then writes it to a store without games, telling progress of
// the players written and their total. After an error, calling it again finishes the job.
func (s *Store) Restore(ctx context.Context, file io.ReadSeeker, progress func(players, total int)) error {
	digest, total, err := checkBackup(ctx, file)
	if err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := s.beginRestore(ctx, digest); err != nil {
		return err
	}

	pipe, players := s.client.Pipeline(), 0
	send := func() error {
		if _, err := pipe.Exec(ctx); err != nil {
			return s.redis.Classify(err)
		}
		progress(players, total)
		return nil
	}
	for entry, err := range archive.Read(file) {
		if err == nil && pipe.Len() >= entriesPerTrip {
			err = send()
		}
		if err != nil {
			return err
		}
		if _, isPlayer := keys.ParsePlayer(entry.Key); isPlayer {
			players++
		}
		queueEntry(ctx, pipe, entry)
	}
	if err := send(); err != nil {
		return err
	}
	return s.redis.Classify(s.client.Unlink(ctx, keys.Restore).Err())
}

func checkBackup(ctx context.Context, file io.Reader) (digest string, players int, err error) {
	hash := sha256.New()
	var foreign error // told last, as damage may be its cause
	for entry, err := range archive.Read(io.TeeReader(file, hash)) {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return "", 0, err
		}
		if !strings.HasPrefix(entry.Key, keys.Prefix) || addCommands[entry.Type] == "" {
			foreign = fmt.Errorf("the backup holds %q, which is no key of this release: upgrade the bot", entry.Key)
		}
		if _, isPlayer := keys.ParsePlayer(entry.Key); isPlayer {
			players++
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), players, foreign
}

// beginRestore marks the store as incomplete, unless an earlier run with this file has.
func (s *Store) beginRestore(ctx context.Context, digest string) error {
	begun, err := s.client.Get(ctx, keys.Restore).Result()
	if errors.Is(err, redis.Nil) {
		if err := s.redis.Scan(ctx, keys.AllPlayers, redisx.AnyType, func([]string) error { return ErrHoldsGames }); err != nil {
			return err
		}
		begun, err = digest, s.client.Set(ctx, keys.Restore, digest, 0).Err()
	}
	if err == nil && begun != digest {
		return ErrUnfinishedRestore
	}
	return s.redis.Classify(err)
}

var addCommands = map[string]string{"string": "set", "list": "rpush", "set": "sadd", "hash": "hset", "zset": "zadd"}

// queueEntry queues commands that are safe to run twice.
func queueEntry(ctx context.Context, pipe redis.Pipeliner, entry archive.Entry) {
	left := time.Until(time.UnixMilli(entry.Expires)).Milliseconds()
	if entry.Expires != 0 && left <= 0 {
		return
	}
	switch entry.Type {
	case "zset":
		slices.Reverse(entry.Values) // ZADD takes each score before its member
	case "list":
		pipe.Unlink(ctx, entry.Key)
	}
	command := []any{addCommands[entry.Type], entry.Key}
	for _, value := range entry.Values {
		command = append(command, value)
	}
	pipe.Do(ctx, command...)
	if entry.Expires != 0 {
		pipe.PExpire(ctx, entry.Key, time.Duration(left)*time.Millisecond)
	}
}
