package backup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"strings"

	"twenty48/engine/match"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
)

// IsBackup reports whether r starts as a backup does.
func IsBackup(r io.Reader) bool { return archive.Begins(r) }

// CountPlayers checks a whole backup, and returns the number of players in it.
func CountPlayers(ctx context.Context, backup io.Reader) (int, error) {
	summary, err := checkBackup(ctx, backup)
	return summary.players, err
}

// backupSummary is what a first reading of a backup learns.
type backupSummary struct {
	digest  string
	players int
	// discarded is the position of each scope's last [archive.Discard] entry.
	discarded map[match.Scope]int
}

func checkBackup(ctx context.Context, file io.Reader) (backupSummary, error) {
	summary := backupSummary{discarded: map[match.Scope]int{}}
	hash, players, position := sha256.New(), map[match.Scope]int{}, 0
	var unknown error // reported last, as damage may be its cause
	for entry, err := range archive.Read(io.TeeReader(file, hash)) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return backupSummary{}, err
		}
		position++
		scope, scoped := keys.ScopeOf(entry.Key)
		if _, isPlayer := keys.ParsePlayer(entry.Key); isPlayer {
			players[scope]++
		}
		if entry.Type == archive.Discard && scoped && entry.Key == keys.ScopePrefix(scope) {
			summary.discarded[scope], players[scope] = position, 0
		} else if !restorable(entry) {
			unknown = fmt.Errorf("the backup holds %.100q, which is no key of this release: upgrade the bot", entry.Key)
		}
	}
	summary.digest = hex.EncodeToString(hash.Sum(nil))
	for _, count := range players {
		summary.players += count
	}
	return summary, unknown
}

func restorable(entry archive.Entry) bool {
	kind, known := entryTypes[entry.Type]
	return known && strings.HasPrefix(entry.Key, keys.Prefix) && len(entry.Values) > 0 && len(entry.Values)%kind.valuesPerItem == 0
}

// entries reads the checked file again from its start, and yields the entries that are not discarded.
func (s *backupSummary) entries(file io.ReadSeeker) iter.Seq2[archive.Entry, error] {
	return func(yield func(archive.Entry, error) bool) {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			yield(archive.Entry{}, err)
			return
		}
		position := 0
		for entry, err := range archive.Read(file) {
			position++
			scope, _ := keys.ScopeOf(entry.Key)
			if position > s.discarded[scope] && !yield(entry, err) {
				return
			}
		}
	}
}
