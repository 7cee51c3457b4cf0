// Package backup copies all of the bot's keys to a file while play goes on, and restores them.
// A failover ends a backup with an error.
package backup

import (
	"context"
	"errors"
	"io"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// ErrEmpty means that there is no player to back up.
var ErrEmpty = errors.New("this Redis holds nothing of any player: if it should, check REDIS_URL, or restore the last backup")

// backup is one run of [Write].
//
// Not every Redis lets a client take a snapshot, and a server can be too large to read at once. So each
// player is read in one script, with all that must agree with it (player.go). Any other key is
// copied as it is, whatever it means.
type backup struct {
	store    *database
	out      *archive.Writer
	progress func(players int)

	leaderboards map[match.Scope][]string // the keys of each scope's sorted sets
	written      map[match.PlayerID]bool  // the value tells whether the player has a player's hash
	players      int                      // how many of them do
}

// Write writes all of the bot's keys to w while play goes on, and tells progress how many players
// it has written. A server whose leaderboard is emptied meanwhile is read again, and only if that
// keeps happening is it an [storage.ErrConflict]. After any error, what was written cannot be restored.
func Write(ctx context.Context, store *storage.Store, w io.Writer, progress func(players int)) error {
	s := open(store)
	if err := s.CheckRestored(ctx); err != nil {
		return err
	}
	b := backup{store: s, out: archive.NewWriter(w), progress: progress, leaderboards: map[match.Scope][]string{}, written: map[match.PlayerID]bool{}}
	before, err := s.allResets(ctx)
	if err != nil {
		return err
	}
	if err := b.writeEverything(ctx); err != nil {
		return err
	}
	if err := b.rewriteResetServers(ctx, before); err != nil {
		return err
	}
	if err := s.CheckRestored(ctx); err != nil { // one may have begun meanwhile
		return err
	}
	if b.players == 0 {
		return ErrEmpty
	}
	progress(b.players)
	return b.out.Close()
}

func (b *backup) writeEverything(ctx context.Context) error {
	// The schedule is copied first as well as last. A server that leaves it in between may have
	// been copied with its results still to post.
	if err := b.writeSchedule(ctx); err != nil {
		return err
	}
	// An upgrade is copied only first, so that none is restored as done whose work the players' copies lack.
	err := b.scan(ctx, keys.AllUpgrades, redisx.String, func(ctx context.Context, names []string) error {
		return b.store.copyKeys(ctx, names, func(entries []archive.Entry) error { return b.write(entries...) })
	})
	if err != nil {
		return err
	}
	if err := b.scan(ctx, keys.All, redisx.SortedSet, b.noteLeaderboards); err != nil {
		return err
	}
	if err := b.scan(ctx, keys.AllPlayers, redisx.AnyType, b.writePlayers); err != nil {
		return err
	}
	// The other keys come last, so that they hold the seed and the try of every contest game above.
	return b.scan(ctx, keys.All, redisx.AnyType, b.writeOtherKeys)
}

func (b *backup) scan(ctx context.Context, pattern string, kind redisx.Type, take func(context.Context, []string) error) error {
	return b.store.redis.Scan(ctx, pattern, kind, func(names []string) error { return take(ctx, names) })
}

func (b *backup) writeSchedule(ctx context.Context) error {
	return b.scan(ctx, keys.AllOfApps, redisx.SortedSet, func(ctx context.Context, names []string) error {
		return b.writeOtherKeys(ctx, slices.DeleteFunc(names, func(key string) bool { return !keys.IsSchedule(key) }))
	})
}

func (b *backup) noteLeaderboards(_ context.Context, names []string) error {
	for _, key := range names {
		b.noteLeaderboard(key)
	}
	return nil
}

func (b *backup) noteLeaderboard(key string) {
	if scope, ok := keys.ScopeOf(key); ok && !slices.Contains(b.leaderboards[scope], key) {
		b.leaderboards[scope] = append(b.leaderboards[scope], key)
	}
}

func (b *backup) writePlayers(ctx context.Context, names []string) error {
	var playerIDs []match.PlayerID
	for _, key := range names {
		if playerID, ok := keys.ParsePlayer(key); ok {
			playerIDs = append(playerIDs, playerID)
		}
	}
	return b.writePlayerIDs(ctx, playerIDs)
}

// writeOtherKeys copies the keys that belong to no player. It leaves users' entries out of leaderboards and
// names, as those go with their players. If it finds a player there that is not yet written, it writes it.
func (b *backup) writeOtherKeys(ctx context.Context, names []string) error {
	names = slices.DeleteFunc(names, func(key string) bool {
		scope, _ := keys.ScopeOf(key)
		return keys.BelongsToPlayer(key) || key == keys.Upgrade(scope)
	})
	return b.store.copyKeys(ctx, names, func(entries []archive.Entry) error {
		var playerIDs []match.PlayerID
		for i, entry := range entries {
			scope, _ := keys.ScopeOf(entry.Key)
			if redisx.Type(entry.Type) == redisx.SortedSet {
				b.noteLeaderboard(entry.Key)
			} else if entry.Key != keys.Names(scope) || redisx.Type(entry.Type) != redisx.Hash {
				continue
			}
			entries[i].Values = nil
			for member, value := range pairs(entry.Values) {
				if playerID, ok := keys.ParsePlayerID(scope, member); !ok {
					entries[i].Values = append(entries[i].Values, member, value)
				} else if !b.hasWritten(playerID) {
					playerIDs = append(playerIDs, playerID)
				}
			}
		}
		if err := b.write(entries...); err != nil {
			return err
		}
		return b.writePlayerIDs(ctx, playerIDs)
	})
}

func (b *backup) write(entries ...archive.Entry) error {
	return b.out.Write(slices.DeleteFunc(entries, func(entry archive.Entry) bool { return len(entry.Values) == 0 })...)
}

func (b *backup) hasWritten(playerID match.PlayerID) bool {
	_, ok := b.written[playerID]
	return ok
}
