package storage

import (
	"context"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// The scores of a member who has left stay in their sorted sets, negated, where no page shows them.
// So a reset, a removal, a forget, a backup and their expiry treat them like any other score.

// Idle returns the users among these players who have not played after a moment.
func (s *Store) Idle(ctx context.Context, playerIDs []match.PlayerID, since time.Time) (idle []match.UserID, err error) {
	revisions := make([]*redis.StringCmd, len(playerIDs))
	err = s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, playerID := range playerIDs {
			revisions[i] = pipe.HGet(ctx, keys.Player(playerID), keys.RevisionField)
		}
	})
	if err != nil {
		return nil, err
	}
	for i, revision := range revisions {
		if millis, _ := revision.Int64(); millis <= since.UnixMilli() {
			idle = append(idle, playerIDs[i].User)
		}
	}
	return idle, nil
}

// HideScores takes a player off all of a server's leaderboards until their next move there.
// It may fail with [ErrConflict].
func (s *Store) HideScores(ctx context.Context, playerID match.PlayerID, now time.Time) error {
	if err := s.upgrade(ctx, playerID.Scope, now); err != nil { // first, since it would leave hidden scores out of the league
		return err
	}
	var t redisx.Transaction
	found, err := s.signScores(ctx, &t, playerID, true, now)
	if err != nil || !found {
		return err
	}
	t.SetFields(keys.Player(playerID), keys.HiddenField, "1")
	return s.redis.Run(ctx, &t)
}

// showHiddenScores makes the commit of a move bring back the player's scores, if they are hidden.
func (snap *Snapshot) showHiddenScores(ctx context.Context) error {
	key := keys.Player(snap.PlayerID)
	snap.pending.Expect(key, keys.HiddenField, snap.read.hidden)
	if snap.read.hidden == "" {
		return nil
	}
	snap.written.hidden = ""
	snap.pending.DeleteField(key, keys.HiddenField)
	_, err := snap.store.signScores(ctx, &snap.pending, snap.PlayerID, false, snap.now)
	return err
}

// signScores adds to t the writes that negate a player's scores, to hide them or to show them again, and
// reports whether there are any. A score that t has already raised stays as it is.
func (s *Store) signScores(ctx context.Context, t *redisx.Transaction, playerID match.PlayerID, hide bool, now time.Time) (found bool, err error) {
	inventories, err := s.inventories(ctx, []match.PlayerID{playerID}, match.KeptLeaderboards(now))
	if err != nil {
		return false, err
	}
	v, member := inventories[0], playerID.User.String()
	t.Expect(keys.Player(playerID), keys.RevisionField, v.player.Val()[keys.RevisionField])
	only := "GT"
	if hide {
		only = "LT"
	}
	for _, score := range v.scores {
		if !score.stored() || score.listed() != hide {
			continue
		}
		key, stored := keys.Leaderboard(playerID.Scope, score.leaderboard), int(score.Val())
		t.ExpectScore(key, member, strconv.Itoa(stored))
		t.Write("ZADD", key, redisx.SortedSet, only, strconv.Itoa(-stored), member)
		found = true
	}
	return found, nil
}
