package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// Forget deletes everything stored about a user, including records that cannot be decoded. After an
// error, calling it again finishes the job.
//
// A key of the wrong type may hide some of their data. Forget then deletes the rest, and fails with an
// [ErrDamaged] that names the key, until the host has repaired or deleted that key.
func (s *Store) Forget(ctx context.Context, user match.UserID, now time.Time) error {
	playerIDs, damage := s.PlayerIDs(ctx, user)
	if err := ignoreDamage(damage); err != nil {
		return err
	}
	var emptied []match.PlayerID
	for chunk := range slices.Chunk(playerIDs, playersAtOnce) {
		found, err := s.inventories(ctx, chunk, match.KeptLeaderboards(now))
		if err != nil {
			return err
		}
		deletions := make([]*redisx.Transaction, len(found))
		for i, v := range found {
			t, ownDamage := v.deleteOwnKeys()
			if err := errors.Join(ownDamage, v.deleteFromSharedKeys(t)); err != nil {
				damage = errors.Join(damage, err)
			} else {
				emptied = append(emptied, v.PlayerID)
			}
			deletions[i] = t
		}
		if err := s.redis.Run(ctx, deletions...); err != nil {
			return err
		}
	}
	if err := s.RemoveTitles(ctx, playerIDs...); err != nil {
		return err
	}
	var t redisx.Transaction
	t.Delete(keys.Settings(user))
	if err := s.redis.Run(ctx, &t); err != nil {
		return err
	}
	return cmp.Or(s.unindex(ctx, emptied), unfinished(damage))
}

// DeleteServer deletes everything stored in a server's scope. After an error, calling it again
// finishes the job. A player's key of the wrong type leaves it unfinished, as in [Store.Forget].
func (s *Store) DeleteServer(ctx context.Context, app match.AppID, server match.ServerID, now time.Time) error {
	if err := s.CheckRestored(ctx); err != nil { // the server's players may be still to come
		return err
	}
	scope := match.Scope{Server: server}
	var damage error
	for playerIDs, err := range s.playersIn(ctx, scope) {
		if err == nil {
			err = s.deletePlayers(ctx, playerIDs)
		}
		if ignoreDamage(err) != nil {
			return err
		}
		damage = errors.Join(damage, err)
	}
	if damage != nil {
		return unfinished(damage) // the names stay, so that the next attempt finds the players
	}

	var t redisx.Transaction
	for _, key := range keys.OfScope(scope, now) {
		t.Delete(key)
	}
	if err := s.redis.Run(ctx, &t); err != nil {
		return err
	}
	if err := s.client.ZRem(ctx, keys.Due(app), server.String()).Err(); err != nil {
		return s.redis.Classify(err)
	}
	return s.endDeparture(ctx, app, server)
}

func (s *Store) deletePlayers(ctx context.Context, playerIDs []match.PlayerID) (damage error) {
	found, err := s.inventories(ctx, playerIDs, nil)
	if err != nil {
		return err
	}
	deletions := make([]*redisx.Transaction, len(found))
	for i := range found {
		deletions[i], err = found[i].deleteOwnKeys()
		damage = errors.Join(damage, err)
	}
	if err := s.redis.Run(ctx, deletions...); err != nil {
		return err
	}
	return cmp.Or(s.unindex(ctx, playerIDs), damage)
}

func unfinished(damage error) error {
	if damage == nil {
		return nil
	}
	return fmt.Errorf("the deletion is unfinished: %w", damage)
}

// deleteOwnKeys returns a transaction that deletes the player's keys, logs and duels. It runs only if no
// game or duel has been added since the inventory was read.
//
// If the key that lists the logs or the duels has the wrong type, those cannot be found. That key is
// left and returned as damage, so that a second attempt does not report success.
func (v *inventory) deleteOwnKeys() (t *redisx.Transaction, damage error) {
	t = &redisx.Transaction{}
	playerErr, duelsErr := redisx.CommandError(v.player), redisx.CommandError(v.duels)
	for _, key := range keys.OfPlayer(v.PlayerID) {
		if key == keys.Player(v.PlayerID) && playerErr != nil || key == keys.Duels(v.PlayerID) && duelsErr != nil {
			continue
		}
		t.Delete(key)
	}
	if playerErr == nil {
		t.Expect(keys.Player(v.PlayerID), keys.RevisionField, v.player.Val()[keys.RevisionField])
	}
	if duelsErr == nil {
		t.ExpectLength(keys.Duels(v.PlayerID), len(v.duels.Val()))
	}
	for _, game := range v.games() {
		t.Delete(keys.Log(game))
	}
	for _, duel := range duelRefs(v.PlayerID, v.duels.Val()) {
		t.Delete(keys.Duel(duel.Scope, duel.ID)) // its deadline names nobody, and goes when it falls due
	}
	return t, errors.Join(playerErr, duelsErr)
}

// deleteFromSharedKeys adds to t the removal of the player's name and scores. It returns the server's
// keys of the wrong type as damage. In a user's own scope nothing is shared, so it deletes such keys.
func (v *inventory) deleteFromSharedKeys(t *redisx.Transaction) (damage error) {
	usable := func(key string, read redis.Cmder) bool {
		err := redisx.CommandError(read)
		if err != nil && v.Scope.IsServer() {
			damage = errors.Join(damage, err)
		} else if err != nil {
			t.Delete(key)
		}
		return err == nil
	}
	if key := keys.Names(v.Scope); usable(key, v.name) {
		t.DeleteField(key, v.User.String())
	}
	for _, score := range v.scores {
		// A score may arrive after the inventory: a league may be built, or an event's standings moved.
		if key := keys.Leaderboard(v.Scope, score.leaderboard); usable(key, score) {
			t.Write("ZREM", key, redisx.SortedSet, v.User.String())
		}
	}
	if usable(keys.Relay(v.Scope), v.relay) {
		damage = errors.Join(damage, v.forgetRunner(t))
	}
	usable(keys.Season(v.Scope), v.season) // [Store.RemoveTitles] edits it afterwards
	return damage
}
