package storage

import (
	"context"
	"errors"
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

// Invite adds a new duel to the commit, with the snapshot's player as the challenger.
func (snap *Snapshot) Invite(ctx context.Context, duel *match.Challenge) error {
	if err := snap.store.enrol(ctx, duel.Seat(&duel.Opponent)); err != nil {
		return err
	}
	snap.pending.setFields(namesKey(duel.Scope), duel.Opponent.User.String(), duel.Opponent.Name)
	snap.pending.setFields(duelKey(duel.Scope, duel.ID), recordField, duelFormat.encodeFor(&snap.pending, duel))
	for _, side := range duel.Sides() {
		snap.pending.setProgress(match.Ref{Seat: duel.Seat(side), ID: duel.ID}, side.Progress)
	}
	return nil
}

// UpdateDuel reads a duel, lets change alter it, and writes it back if it did. The write that
// closes a duel also counts its verdict, which so happens once. It may fail with [ErrConflict].
func (s *Store) UpdateDuel(ctx context.Context, scope match.Scope, id match.GameID, change func(*match.Challenge) error) (match.Challenge, error) {
	var t transaction
	loaded, err := s.loadDuel(ctx, scope, id, &t)
	if err != nil {
		return loaded, err
	}
	duel := loaded
	if err := change(&duel); err != nil || duel == loaded {
		return loaded, err
	}
	t.setFields(duelKey(scope, id), recordField, duelFormat.encodeFor(&t, &duel))
	if duel.Closed() && !loaded.Closed() {
		t.expire(duelKey(scope, id), closedDuelLife)
		for _, side := range duel.Sides() {
			if field, counts := verdictFields[duel.Verdict(side.User)]; counts {
				t.write("HINCRBY", playerKey(duel.Seat(side)), hashType, field, "1")
			}
		}
	}
	return duel, s.run(ctx, &t)
}

// loadDuel reads a duel with its players' progress, and guards t with all that it read.
func (s *Store) loadDuel(ctx context.Context, scope match.Scope, id match.GameID, t *transaction) (match.Challenge, error) {
	duel, key := match.Challenge{Scope: scope, ID: id}, duelKey(scope, id)
	record, err := s.field(ctx, key, recordField)
	if err != nil {
		return duel, err
	}
	if record == "" {
		return duel, ErrNotFound
	}
	if err := duelFormat.decode(record, &duel); err != nil {
		return duel, damaged(key, recordField, err)
	}
	t.expect(key, recordField, record)
	if duel.Stage != match.Running {
		return duel, nil
	}
	for _, side := range duel.Sides() {
		index := duelsKey(duel.Seat(side))
		progress, err := s.field(ctx, index, id.String())
		if err != nil {
			return duel, err
		}
		if err := progressFormat.decode(progress, &side.Progress); err != nil {
			return duel, damaged(index, id.String(), err)
		}
		t.expect(index, id.String(), progress)
	}
	return duel, nil
}

// Duels reads a player's duels that are still kept, and drops the others from their index.
func (s *Store) Duels(ctx context.Context, seat match.Seat) ([]match.Challenge, error) {
	ids, err := s.duelIDs(ctx, seat)
	if err != nil {
		return nil, err
	}
	var duels []match.Challenge
	for _, id := range ids {
		duel, err := s.loadDuel(ctx, seat.Scope, id, &transaction{})
		switch {
		case errors.Is(err, ErrNotFound):
			err = classify(s.client.HDel(ctx, duelsKey(seat), id.String()).Err())
		case err == nil:
			duels = append(duels, duel)
		}
		if err != nil {
			return duels, err
		}
	}
	return duels, nil
}

func (s *Store) duelIDs(ctx context.Context, seat match.Seat) ([]match.GameID, error) {
	fields, err := s.client.HKeys(ctx, duelsKey(seat)).Result()
	ids := make([]match.GameID, len(fields))
	for i, field := range fields {
		ids[i] = match.ParseID[match.GameID](field)
	}
	return ids, classify(err)
}

// DropDuels makes the commit delete all the player's duels. Their rivals keep their own games and records.
func (snap *Snapshot) DropDuels(ctx context.Context) error {
	return snap.store.dropDuels(ctx, snap.Seat, &snap.pending)
}

func (s *Store) dropDuels(ctx context.Context, seat match.Seat, t *transaction) error {
	ids, err := s.duelIDs(ctx, seat)
	for _, id := range ids {
		t.delete(duelKey(seat.Scope, id))
	}
	t.delete(duelsKey(seat))
	return err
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
