package storage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// closedDuelLife is how long a duel stays after it has closed and been counted.
const closedDuelLife = 7 * 24 * time.Hour

// setProgress stores a duellist's progress in their own index of duels, and not in the duel's record.
// So their move never conflicts with the rival's, and if both finish at once the next read sees both.
func setProgress(t *redisx.Transaction, ref match.GameRef, progress match.Progress) {
	t.SetFields(keys.Duels(ref.PlayerID), ref.ID.String(), encode(t, record.Progress, &progress))
}

// setDeadline lists a duel among those whose cards are to be closed when their time runs out.
func setDeadline(t *redisx.Transaction, duel *match.Duel) {
	t.SetFields(keys.Deadlines(duel.Scope), duel.ID.String(), strconv.FormatInt(duel.Deadline.UnixMilli(), 10))
}

// DropDeadline deletes a duel's deadline from the server's scheduled work, once its card is closed.
func (s *Store) DropDeadline(ctx context.Context, scope match.Scope, id match.GameID) error {
	var t redisx.Transaction
	t.DeleteField(keys.Deadlines(scope), id.String())
	return s.redis.Run(ctx, &t)
}

// Invite adds a new duel to the commit, with the snapshot's player as the challenger. It is an
// [ErrConflict] if the two have an open duel, now or at the commit. An opponent without a name gets
// the stored one.
func (snap *Snapshot) Invite(ctx context.Context, duel *match.Duel) error {
	rival := duel.PlayerID(&duel.Opponent)
	indexed, err := snap.store.indexedDuels(ctx, snap.PlayerID, rival)
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(slices.Clone(indexed), func(ref match.GameRef) bool { return ref.PlayerID == rival })
	shared := slices.DeleteFunc(slices.Clone(own), func(ref match.GameRef) bool {
		return !slices.Contains(indexed, match.GameRef{PlayerID: rival, ID: ref.ID})
	})
	earlier, err := snap.store.loadDuels(ctx, shared)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(earlier, func(d *storedDuel) bool { return d.err == nil && !d.Closed() }) {
		return ErrConflict
	}

	t := &snap.pending
	t.ExpectLength(keys.Duels(snap.PlayerID), len(own))
	names, opponent := keys.Names(duel.Scope), rival.User.String()
	if duel.Opponent.Name == "" {
		if duel.Opponent.Name, err = snap.store.field(ctx, names, opponent); err != nil {
			return err
		}
		t.Expect(names, opponent, duel.Opponent.Name)
	}
	t.SetFields(names, opponent, duel.Opponent.Name)
	t.SetFields(keys.Duel(duel.Scope, duel.ID), keys.RecordField, encode(t, record.Duel, duel))
	setDeadline(t, duel)
	for _, side := range duel.Sides() {
		setProgress(t, match.GameRef{PlayerID: duel.PlayerID(side), ID: duel.ID}, side.Progress)
	}
	snap.newcomers = append(snap.newcomers, rival)
	return nil
}

// storedDuel is a duel as it was read.
type storedDuel struct {
	match.Duel
	err     error              // ErrNotFound or ErrDamaged
	pending redisx.Transaction // guarded by all that was read
}

// read decodes a hash field that is part of the duel, and guards the pending transaction on it.
func (d *storedDuel) read(command *redis.StringCmd, key, field string, decode func(string) error) {
	d.err = cmp.Or(d.err, redisx.CommandError(command), damaged(key, field, decode(command.Val())))
	d.pending.Expect(key, field, command.Val())
}

// rewrite puts the changed duel in the pending transaction. The write that closes a duel also
// counts its verdict, so that it is counted once.
func (d *storedDuel) rewrite(changed *match.Duel) *redisx.Transaction {
	t, key := &d.pending, keys.Duel(d.Scope, d.ID)
	t.SetFields(key, keys.RecordField, encode(t, record.Duel, changed))
	if changed.Stage == match.Running {
		setDeadline(t, changed)
	} else if changed.Closed() && !changed.TimedOut() {
		t.DeleteField(keys.Deadlines(d.Scope), d.ID.String())
	}
	if changed.Closed() && !d.Closed() {
		t.Expire(key, closedDuelLife)
		for _, side := range changed.Sides() {
			if field, counts := keys.VerdictFields[changed.Verdict(side.User)]; counts {
				t.Write("HINCRBY", keys.Player(changed.PlayerID(side)), redisx.Hash, field, "1")
			}
		}
	}
	return t
}

// loadDuels reads duels, and then the progress in those that are running.
func (s *Store) loadDuels(ctx context.Context, refs []match.GameRef) ([]*storedDuel, error) {
	records := make([]*redis.StringCmd, len(refs))
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, ref := range refs {
			records[i] = pipe.HGet(ctx, keys.Duel(ref.Scope, ref.ID), keys.RecordField)
		}
	})
	if err != nil {
		return nil, err
	}
	duels := make([]*storedDuel, len(refs))
	var running []*storedDuel
	for i, ref := range refs {
		d := &storedDuel{Duel: match.Duel{Scope: ref.Scope, ID: ref.ID}}
		d.read(records[i], keys.Duel(ref.Scope, ref.ID), keys.RecordField, func(text string) error { return record.Duel.Decode(text, &d.Duel) })
		duels[i] = d
		switch {
		case d.err != nil:
		case records[i].Val() == "":
			d.err = ErrNotFound
		case d.Stage == match.Running:
			running = append(running, d)
		}
	}
	return duels, s.loadProgress(ctx, running)
}

func (s *Store) loadProgress(ctx context.Context, duels []*storedDuel) error {
	reads := map[*match.Duellist]*redis.StringCmd{}
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for _, d := range duels {
			for _, side := range d.Sides() {
				reads[side] = pipe.HGet(ctx, keys.Duels(d.PlayerID(side)), d.ID.String())
			}
		}
	})
	if err != nil {
		return err
	}
	for _, d := range duels {
		for _, side := range d.Sides() {
			d.read(reads[side], keys.Duels(d.PlayerID(side)), d.ID.String(), func(text string) error { return record.Progress.Decode(text, &side.Progress) })
		}
	}
	return nil
}

// UpdateDuel reads a duel, lets change alter it, and writes it back if it did. It may fail with [ErrConflict].
func (s *Store) UpdateDuel(ctx context.Context, scope match.Scope, id match.GameID, change func(*match.Duel) error) (match.Duel, error) {
	loaded, err := s.loadDuels(ctx, []match.GameRef{{PlayerID: match.PlayerID{Scope: scope}, ID: id}})
	if err != nil {
		return match.Duel{Scope: scope, ID: id}, err
	}
	stored, duel := loaded[0], loaded[0].Duel
	if stored.err != nil {
		return duel, stored.err
	}
	if err := change(&duel); err != nil || duel == stored.Duel {
		return stored.Duel, err
	}
	return duel, s.redis.Run(ctx, stored.rewrite(&duel))
}

// Duels reads a player's duels that are still kept, and drops the others from their index.
func (s *Store) Duels(ctx context.Context, playerID match.PlayerID) ([]match.Duel, error) {
	return s.UpdateDuels(ctx, []match.PlayerID{playerID}, func(*match.Duel) {})
}

// UpdateDuels is [Store.Duels] and [Store.UpdateDuel] in one, for all the duels of many players in
// four round trips at most. It skips damaged duels, and returns the rest with [ErrDamaged].
func (s *Store) UpdateDuels(ctx context.Context, playerIDs []match.PlayerID, change func(*match.Duel)) ([]match.Duel, error) {
	refs, damage := s.indexedDuels(ctx, playerIDs...)
	if err := ignoreDamage(damage); err != nil {
		return nil, err
	}
	loaded, err := s.loadDuels(ctx, refs)
	if err != nil {
		return nil, err
	}
	var duels []match.Duel
	var writes []*redisx.Transaction
	for i, stored := range loaded {
		switch duel := stored.Duel; {
		case errors.Is(stored.err, ErrNotFound):
			stored.pending.DeleteField(keys.Duels(refs[i].PlayerID), duel.ID.String())
			writes = append(writes, &stored.pending)
		case stored.err != nil:
			damage = cmp.Or(damage, stored.err)
		default:
			change(&duel)
			if duel != stored.Duel {
				writes = append(writes, stored.rewrite(&duel))
			}
			duels = append(duels, duel)
		}
	}
	return duels, redisx.PreferError(damage, s.redis.Run(ctx, writes...))
}

// indexedDuels lists the duels in the players' indexes. With [ErrDamaged], it still lists the rest.
func (s *Store) indexedDuels(ctx context.Context, playerIDs ...match.PlayerID) (refs []match.GameRef, err error) {
	indexes := make([]*redis.StringSliceCmd, len(playerIDs))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, playerID := range playerIDs {
			indexes[i] = pipe.HKeys(ctx, keys.Duels(playerID))
		}
	})
	if ignoreDamage(err) != nil {
		return nil, err
	}
	for i, playerID := range playerIDs {
		refs = append(refs, duelRefs(playerID, indexes[i].Val())...)
	}
	return refs, err
}

func duelRefs(playerID match.PlayerID, ids []string) []match.GameRef {
	refs := make([]match.GameRef, len(ids))
	for i, id := range ids {
		refs[i] = match.GameRef{PlayerID: playerID, ID: match.ParseID[match.GameID](id)}
	}
	return refs
}

// DropDuels makes the commit delete all the player's duels. Their rivals keep their own games and records.
func (snap *Snapshot) DropDuels(ctx context.Context) error {
	refs, err := snap.store.indexedDuels(ctx, snap.PlayerID)
	for _, duel := range refs {
		snap.pending.Delete(keys.Duel(duel.Scope, duel.ID))
		snap.pending.DeleteField(keys.Deadlines(duel.Scope), duel.ID.String())
	}
	snap.pending.Delete(keys.Duels(snap.PlayerID))
	return err
}

// DuelRecord reads the verdicts of a player's closed duels.
func (s *Store) DuelRecord(ctx context.Context, playerID match.PlayerID) (match.DuelRecord, error) {
	counts, err := s.fields(ctx, keys.Player(playerID), keys.VerdictFields[match.Win], keys.VerdictFields[match.Loss], keys.VerdictFields[match.Draw])
	return match.DuelRecord{Wins: countOf(counts[0]), Losses: countOf(counts[1]), Draws: countOf(counts[2])}, err
}
