package storage

import (
	"context"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

const (
	recentPlayers = 10_000
	recentLife    = time.Minute
)

// Recent remembers the records that this process last committed for each active player, so that
// their next move needs no read. It is never trusted: a snapshot made from it commits only if Redis
// still holds those very records.
type Recent struct {
	mu      sync.Mutex
	players *simplelru.LRU[match.Seat, committed]
}

type committed struct {
	records
	at time.Time
}

// NewRecent remembers nothing yet.
func NewRecent() *Recent {
	players, _ := simplelru.NewLRU[match.Seat, committed](recentPlayers, nil) // fails only for a size below 1
	return &Recent{players: players}
}

// Keep remembers a snapshot that has just been committed.
func (r *Recent) Keep(snap *Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.players.Add(snap.Seat, committed{snap.written, snap.now})
	for _, oldest, _ := r.players.GetOldest(); snap.now.Sub(oldest.at) > recentLife; _, oldest, _ = r.players.GetOldest() {
		r.players.RemoveOldest()
	}
}

// Recall makes a snapshot without a round trip, or returns nil. It forgets what it hands out, as
// that is out of date once the snapshot is committed, and suspect if the commit fails.
//
// The user's settings may lie in another Cluster slot, where no guard reaches. So the commit reads
// them along the way, and only then are the snapshot's up to date.
func (s *Store) Recall(recent *Recent, seat match.Seat, now time.Time) *Snapshot {
	recent.mu.Lock()
	last, known := recent.players.Peek(seat)
	recent.players.Remove(seat)
	recent.mu.Unlock()
	if !known || now.Sub(last.at) > recentLife {
		return nil
	}
	snap, err := s.open(seat, last.records, now)
	if err != nil {
		return nil // a load will find the same damage, and report it
	}
	snap.recalled = true
	return snap
}

// commitRecalled guards all that the snapshot took on trust, and reads the settings in the same round trip.
func (s *Store) commitRecalled(ctx context.Context, snap *Snapshot) error {
	t, key := &snap.pending, playerKey(snap.Seat)
	t.expect(key, recordField, snap.read.player)
	t.expect(key, gameField(snap.read.gameID), snap.read.game)
	t.expect(serverKey(snap.Seat.Scope), recordField, snap.read.server)
	var settings *redis.StringCmd
	t.alongside = append(t.alongside, func(pipe redis.Pipeliner) { settings = pipe.HGet(ctx, settingsKey(snap.Seat.User), recordField) })
	if err := s.run(ctx, t); err != nil {
		return err
	}
	if failure(settings) != nil {
		return nil //nolint:nilerr // the move is stored, and the next load meets the same fault
	}
	var current match.Settings
	if snap.written.settings = settings.Val(); settingsFormat.decode(snap.written.settings, &current) == nil {
		snap.Settings = current // the move is stored, so damage is left for the next load to report
	}
	return nil
}
