package storage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// closedDuelLife is how long a duel stays after it has closed and been counted.
const closedDuelLife = 7 * 24 * time.Hour

// Each duellist's progress lives in their own index of duels, not in the duel. So a move never
// conflicts with the rival's, and two who finish at once are both seen by the next read.

func (t *transaction) setProgress(ref match.Ref, progress match.Progress) {
	t.setFields(duelsKey(ref.Seat), ref.ID.String(), progressFormat.encodeFor(t, &progress))
}

// Invite adds a new duel to the commit, with the snapshot's player as the challenger. If the two
// have one open, or get one before the commit, that is an [ErrConflict].
func (snap *Snapshot) Invite(ctx context.Context, duel *match.Challenge) error {
	rival := duel.Seat(&duel.Opponent)
	indexed, err := snap.store.indexedDuels(ctx, snap.Seat, rival)
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(slices.Clone(indexed), func(ref match.Ref) bool { return ref.Seat == rival })
	shared := slices.DeleteFunc(slices.Clone(own), func(ref match.Ref) bool {
		return !slices.Contains(indexed, match.Ref{Seat: rival, ID: ref.ID})
	})
	earlier, err := snap.store.loadDuels(ctx, shared)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(earlier, func(d *storedDuel) bool { return d.err == nil && !d.Closed() }) {
		return ErrConflict
	}

	t := &snap.pending
	t.expectLength(duelsKey(snap.Seat), len(own))
	t.setFields(namesKey(duel.Scope), duel.Opponent.User.String(), duel.Opponent.Name)
	t.setFields(duelKey(duel.Scope, duel.ID), recordField, duelFormat.encodeFor(t, duel))
	for _, side := range duel.Sides() {
		t.setProgress(match.Ref{Seat: duel.Seat(side), ID: duel.ID}, side.Progress)
	}
	snap.newcomers = append(snap.newcomers, rival)
	return nil
}

// storedDuel is a duel as it was read.
type storedDuel struct {
	match.Challenge
	err     error       // ErrNotFound or ErrDamaged
	pending transaction // guarded by all that was read
}

// read decodes a field of a hash that the duel rests on.
func (d *storedDuel) read(command *redis.StringCmd, key, field string, decode func(string) error) {
	d.err = cmp.Or(d.err, failure(command), damaged(key, field, decode(command.Val())))
	d.pending.expect(key, field, command.Val())
}

// rewrite puts the changed duel in the pending transaction. The write that closes a duel also
// counts its verdict, which so happens once.
func (d *storedDuel) rewrite(changed *match.Challenge) *transaction {
	t, key := &d.pending, duelKey(d.Scope, d.ID)
	t.setFields(key, recordField, duelFormat.encodeFor(t, changed))
	if changed.Closed() && !d.Closed() {
		t.expire(key, closedDuelLife)
		for _, side := range changed.Sides() {
			if field, counts := verdictFields[changed.Verdict(side.User)]; counts {
				t.write("HINCRBY", playerKey(changed.Seat(side)), hashType, field, "1")
			}
		}
	}
	return t
}

// loadDuels reads duels, and then the progress in those that are running.
func (s *Store) loadDuels(ctx context.Context, refs []match.Ref) ([]*storedDuel, error) {
	records := make([]*redis.StringCmd, len(refs))
	err := s.survey(ctx, func(pipe redis.Pipeliner) {
		for i, ref := range refs {
			records[i] = pipe.HGet(ctx, duelKey(ref.Scope, ref.ID), recordField)
		}
	})
	if err != nil {
		return nil, err
	}
	duels := make([]*storedDuel, len(refs))
	var running []*storedDuel
	for i, ref := range refs {
		d := &storedDuel{Challenge: match.Challenge{Scope: ref.Scope, ID: ref.ID}}
		d.read(records[i], duelKey(ref.Scope, ref.ID), recordField, func(text string) error { return duelFormat.decode(text, &d.Challenge) })
		switch duels[i] = d; {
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
	err := s.survey(ctx, func(pipe redis.Pipeliner) {
		for _, d := range duels {
			for _, side := range d.Sides() {
				reads[side] = pipe.HGet(ctx, duelsKey(d.Seat(side)), d.ID.String())
			}
		}
	})
	if err != nil {
		return err
	}
	for _, d := range duels {
		for _, side := range d.Sides() {
			d.read(reads[side], duelsKey(d.Seat(side)), d.ID.String(), func(text string) error { return progressFormat.decode(text, &side.Progress) })
		}
	}
	return nil
}

// UpdateDuel reads a duel, lets change alter it, and writes it back if it did. It may fail with [ErrConflict].
func (s *Store) UpdateDuel(ctx context.Context, scope match.Scope, id match.GameID, change func(*match.Challenge) error) (match.Challenge, error) {
	loaded, err := s.loadDuels(ctx, []match.Ref{{Seat: match.Seat{Scope: scope}, ID: id}})
	if err != nil {
		return match.Challenge{Scope: scope, ID: id}, err
	}
	stored, duel := loaded[0], loaded[0].Challenge
	if stored.err != nil {
		return duel, stored.err
	}
	if err := change(&duel); err != nil || duel == stored.Challenge {
		return stored.Challenge, err
	}
	return duel, s.run(ctx, stored.rewrite(&duel))
}

// Duels reads a player's duels that are still kept, and drops the others from their index.
func (s *Store) Duels(ctx context.Context, seat match.Seat) ([]match.Challenge, error) {
	return s.UpdateDuels(ctx, []match.Seat{seat}, func(*match.Challenge) {})
}

// UpdateDuels is [Store.Duels] and [Store.UpdateDuel] in one, for all the duels of many seats in
// four round trips at most. It goes on past damage, and reports it at the end.
func (s *Store) UpdateDuels(ctx context.Context, seats []match.Seat, change func(*match.Challenge)) ([]match.Challenge, error) {
	refs, damage := s.indexedDuels(ctx, seats...)
	if err := unlessDamaged(damage); err != nil {
		return nil, err
	}
	loaded, err := s.loadDuels(ctx, refs)
	if err != nil {
		return nil, err
	}
	var duels []match.Challenge
	var writes []*transaction
	for i, stored := range loaded {
		switch duel := stored.Challenge; {
		case errors.Is(stored.err, ErrNotFound):
			stored.pending.deleteField(duelsKey(refs[i].Seat), duel.ID.String())
			writes = append(writes, &stored.pending)
		case stored.err != nil:
			damage = cmp.Or(damage, stored.err)
		default:
			if change(&duel); duel != stored.Challenge {
				writes = append(writes, stored.rewrite(&duel))
			}
			duels = append(duels, duel)
		}
	}
	return duels, graver(damage, s.run(ctx, writes...))
}

// indexedDuels lists the duels in the seats' indexes. With [ErrDamaged], it still lists the rest.
func (s *Store) indexedDuels(ctx context.Context, seats ...match.Seat) (refs []match.Ref, err error) {
	indexes := make([]*redis.StringSliceCmd, len(seats))
	err = s.pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			indexes[i] = pipe.HKeys(ctx, duelsKey(seat))
		}
	})
	if unlessDamaged(err) != nil {
		return nil, err
	}
	for i, seat := range seats {
		refs = append(refs, duelRefs(seat, indexes[i].Val())...)
	}
	return refs, err
}

func duelRefs(seat match.Seat, ids []string) []match.Ref {
	refs := make([]match.Ref, len(ids))
	for i, id := range ids {
		refs[i] = match.Ref{Seat: seat, ID: match.ParseID[match.GameID](id)}
	}
	return refs
}

// DropDuels makes the commit delete all the player's duels. Their rivals keep their own games and records.
func (snap *Snapshot) DropDuels(ctx context.Context) error {
	refs, err := snap.store.indexedDuels(ctx, snap.Seat)
	snap.pending.dropDuels(snap.Seat, refs)
	return err
}

func (t *transaction) dropDuels(seat match.Seat, duels []match.Ref) {
	for _, duel := range duels {
		t.delete(duelKey(duel.Scope, duel.ID))
	}
	t.delete(duelsKey(seat))
}

// DuelRecord reads the verdicts of a player's closed duels.
func (s *Store) DuelRecord(ctx context.Context, seat match.Seat) (match.DuelRecord, error) {
	var read *redis.SliceCmd
	err := s.pipeline(ctx, func(pipe redis.Pipeliner) {
		read = pipe.HMGet(ctx, playerKey(seat), verdictFields[match.Win], verdictFields[match.Loss], verdictFields[match.Draw])
	})
	if err != nil {
		return match.DuelRecord{}, err
	}
	counts := texts(read.Val())
	return match.DuelRecord{Wins: countOf(counts[0]), Losses: countOf(counts[1]), Draws: countOf(counts[2])}, nil
}
