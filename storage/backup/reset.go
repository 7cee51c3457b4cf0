package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/storage"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// If a server's leaderboard is emptied during a backup, the players written before and after disagree.
// This file finds those servers, cancels what was written of them, and writes them again.

// rewriteAttempts is how often one server is read again before the backup gives up.
const rewriteAttempts = 5

// resets changes whenever one of a server's leaderboards is emptied or replaced.
type resets struct {
	sizes     [engine.MaxSize + 1]time.Time
	contests  time.Time
	event     match.GameID // each event reuses the leaderboard of the last
	cancelled bool
	kept      match.GameID // the last event whose standings were moved to a leaderboard of their own
}

// resetsByServer leaves out the servers that have had none.
type resetsByServer map[match.Scope]resets

func (s *database) allResets(ctx context.Context) (resetsByServer, error) {
	all := resetsByServer{}
	return all, s.redis.Scan(ctx, keys.AllServers, redisx.Hash, func(serverKeys []string) error {
		some, err := s.readResets(ctx, serverKeys...)
		maps.Copy(all, some)
		return err
	})
}

func (s *database) readResets(ctx context.Context, serverKeys ...string) (resetsByServer, error) {
	records, events := make([]*redis.StringCmd, len(serverKeys)), make([]*redis.StringCmd, len(serverKeys))
	err := s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, key := range serverKeys {
			records[i] = pipe.HGet(ctx, key, keys.RecordField)
			scope, _ := keys.ScopeOf(key)
			events[i] = pipe.HGet(ctx, keys.Season(scope), keys.EventsField)
		}
	})
	if err != nil && !errors.Is(err, storage.ErrDamaged) { // a key of the wrong type reads as empty
		return nil, err
	}
	found := resetsByServer{}
	for i, key := range serverKeys {
		var server match.Server
		_ = record.Server.Decode(records[i].Val(), &server) // nobody can reset a damaged server
		r := resets{server.SizeReset, server.ContestReset, server.Event.ID, server.Event.End == match.Cancelled, 0}
		var current season.Season
		_ = record.Events.Decode(events[i].Val(), &current) // nor can a damaged season keep an event
		for _, event := range current.Events {
			r.kept = max(r.kept, event.ID)
		}
		if scope, ok := keys.ScopeOf(key); ok && r != (resets{}) {
			found[scope] = r
		}
	}
	return found, nil
}

// rewriteResetServers writes again each server whose resets are no longer those given.
func (b *backup) rewriteResetServers(ctx context.Context, before resetsByServer) error {
	after, err := b.store.allResets(ctx)
	if err != nil {
		return err
	}
	changed := map[match.Scope][]string{} // each server's keys
	for _, either := range []resetsByServer{before, after} {
		for scope := range either {
			if before[scope] != after[scope] {
				changed[scope] = nil
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	err = b.store.redis.Scan(ctx, keys.All, redisx.AnyType, func(names []string) error {
		for _, key := range names {
			scope, _ := keys.ScopeOf(key)
			if found, ok := changed[scope]; ok {
				changed[scope] = append(found, key)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for scope, names := range changed {
		if err := b.rewriteServer(ctx, scope, names); err != nil {
			return err
		}
	}
	return b.writeSchedule(ctx) // an event that has just opened has put its server there
}

// rewriteServer writes a server again and again, until no reset falls within one reading.
func (b *backup) rewriteServer(ctx context.Context, scope match.Scope, names []string) error {
	names = append(names, keys.OfScope(scope, time.Now())...) // some may be newer than the scan
	slices.Sort(names)
	names = slices.Compact(names)
	for range rewriteAttempts {
		before, err := b.store.readResets(ctx, keys.Server(scope))
		if err != nil {
			return err
		}
		if err := b.discard(scope); err != nil {
			return err
		}
		if err := b.writePlayers(ctx, names); err != nil {
			return err
		}
		for chunk := range slices.Chunk(names, copiesPerTrip) {
			if err := b.writeOtherKeys(ctx, slices.Clone(chunk)); err != nil {
				return err
			}
		}
		after, err := b.store.readResets(ctx, keys.Server(scope))
		if err != nil || maps.Equal(before, after) {
			return err
		}
	}
	return fmt.Errorf("%w: server %v reset a leaderboard, or opened, closed or cancelled an event, each of the %d times that it was read: try again later",
		storage.ErrConflict, scope.Server, rewriteAttempts+1)
}

// discard cancels all that has been written of a scope.
func (b *backup) discard(scope match.Scope) error {
	for playerID, hasPlayed := range b.written {
		if playerID.Scope != scope {
			continue
		}
		delete(b.written, playerID)
		if hasPlayed {
			b.players--
		}
	}
	return b.out.Write(archive.Entry{Key: keys.ScopePrefix(scope), Type: archive.Discard})
}
