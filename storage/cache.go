package storage

import (
	"context"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

const (
	cachedPlayers = 10_000
	cacheLife     = time.Minute
)

// Cache remembers the records that this process last committed for each active player, so that
// their next move needs no read. A snapshot made from it commits only if Redis still holds exactly
// those records.
type Cache struct {
	mu      sync.Mutex
	players *simplelru.LRU[match.PlayerID, committed]
}

type committed struct {
	records
	memory
	at time.Time
}

// NewCache remembers nothing yet.
func NewCache() *Cache {
	players, _ := simplelru.NewLRU[match.PlayerID, committed](cachedPlayers, nil) // fails only for a size below 1
	return &Cache{players: players}
}

// Add remembers a snapshot that has just been committed.
func (c *Cache) Add(snap *Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.players.Add(snap.PlayerID, committed{snap.written, snap.memory, snap.now})
	for _, oldest, _ := c.players.GetOldest(); snap.now.Sub(oldest.at) > cacheLife; _, oldest, _ = c.players.GetOldest() {
		c.players.RemoveOldest()
	}
}

// LoadCached makes a snapshot without a round trip, or returns nil. It removes the entry from the cache,
// since a commit makes it stale and a failed commit shows that it may be.
//
// The user's settings may be in another Cluster slot, so the commit cannot guard them. It reads them
// in its round trip, and the snapshot's Settings are current only after that.
func (s *Store) LoadCached(cache *Cache, playerID match.PlayerID, now time.Time) *Snapshot {
	cache.mu.Lock()
	last, known := cache.players.Peek(playerID)
	cache.players.Remove(playerID)
	cache.mu.Unlock()
	if !known || now.Sub(last.at) > cacheLife {
		return nil
	}
	snap, err := s.open(playerID, last.records, now)
	if err != nil {
		return nil // a load will find the same damage, and report it
	}
	snap.cached, snap.memory = true, last.memory
	return snap
}

// commitCached guards every record that came from memory, and reads the settings in the same round trip.
func (s *Store) commitCached(ctx context.Context, snap *Snapshot) error {
	t, key := &snap.pending, keys.Player(snap.PlayerID)
	t.Expect(key, keys.RecordField, snap.read.player)
	t.Expect(key, keys.GameField(snap.read.gameID), snap.read.game)
	t.Expect(keys.Server(snap.PlayerID.Scope), keys.RecordField, snap.read.server)
	t.Expect(key, keys.RestoringField, "") // a restore may have written the same records, and be unfinished
	var settings *redis.StringCmd
	t.Alongside(func(pipe redis.Pipeliner) {
		settings = pipe.HGet(ctx, keys.Settings(snap.PlayerID.User), keys.RecordField)
	})
	if err := s.redis.Run(ctx, t); err != nil {
		return err
	}
	if redisx.CommandError(settings) != nil {
		return nil //nolint:nilerr // the move is stored, and the next load meets the same fault
	}
	var current match.Settings
	snap.written.settings = settings.Val()
	if record.Settings.Decode(snap.written.settings, &current) == nil {
		snap.Settings = current // the move is stored, so damage is left for the next load to report
	}
	return nil
}
