package storage

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// StoredRelay is a server's relay as it was read. Change it, and hand it to [Store.SaveRelay] or
// [Snapshot.PutRelay], once. Either fails with [ErrConflict] if the stored relay has changed.
type StoredRelay struct {
	relay.Relay
	// Outdated is set if reading has changed the relay, so that it should be saved.
	Outdated bool

	scope          match.Scope
	record, server string
}

// Relay reads a server's relay with its members' names, in two round trips. It applies any reset and drops
// blocked members, since neither a reset nor a block writes the relay.
func (s *Store) Relay(ctx context.Context, scope match.Scope) (*StoredRelay, error) {
	var relayRead, serverRead *redis.StringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		relayRead, serverRead = pipe.HGet(ctx, keys.Relay(scope), keys.RecordField), pipe.HGet(ctx, keys.Server(scope), keys.RecordField)
	})
	if err != nil {
		return nil, err
	}
	state := &StoredRelay{scope: scope, record: relayRead.Val(), server: serverRead.Val()}
	var server match.Server
	err = cmp.Or(
		damaged(keys.Relay(scope), keys.RecordField, record.Relay.Decode(state.record, &state.Relay)),
		damaged(keys.Server(scope), keys.RecordField, record.Server.Decode(state.server, &server)))
	if err != nil {
		return nil, err
	}
	state.Outdated = state.ApplyReset(&server, engine.NewSeed())
	if state.Names, err = s.names(ctx, scope, state.Users()); err != nil {
		return nil, err
	}
	for _, user := range state.Users() {
		if _, known := state.Names[user]; !known || server.Blocked.Has(user) {
			state.Forget(user)
			state.Outdated = true
		}
	}
	return state, nil
}

func (r *StoredRelay) write(t *redisx.Transaction) {
	t.Expect(keys.Server(r.scope), keys.RecordField, r.server)
	t.Expect(keys.Relay(r.scope), keys.RecordField, r.record)
	r.record = encode(t, record.Relay, &r.Relay)
	t.SetFields(keys.Relay(r.scope), keys.RecordField, r.record)
}

// SaveRelay writes a relay. It can then be changed and saved again.
func (s *Store) SaveRelay(ctx context.Context, state *StoredRelay) error {
	var t redisx.Transaction
	state.write(&t)
	return s.redis.Run(ctx, &t)
}

// PutRelay adds a changed relay to the commit.
func (snap *Snapshot) PutRelay(state *StoredRelay) { state.write(&snap.pending) }

// CreditRunners makes the commit add to members' counts of turns and wins. It skips a damaged record, which
// would fail the commit for everybody. The commit does fail if one of them has been forgotten meanwhile,
// or it would bring back a part of their data.
func (snap *Snapshot) CreditRunners(ctx context.Context, state *StoredRelay, gains map[match.UserID]relay.Record) error {
	counters := map[match.UserID]*redis.SliceCmd{}
	keyOf := func(user match.UserID) string { return keys.Player(match.PlayerID{Scope: state.scope, User: user}) }
	err := snap.store.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for user := range gains {
			counters[user] = pipe.HMGet(ctx, keyOf(user), keys.RelayTurnsField, keys.RelayWinsField)
		}
	})
	for user, read := range counters {
		if read.Err() == nil && !slices.ContainsFunc(redisx.Strings(read.Val()), notACount) {
			snap.pending.Expect(keys.Names(state.scope), user.String(), state.Names[user])
			increase(&snap.pending, keyOf(user), keys.RelayTurnsField, gains[user].Turns)
			increase(&snap.pending, keyOf(user), keys.RelayWinsField, gains[user].Wins)
		}
	}
	return err
}

func notACount(field string) bool { return field != "" && field != strconv.Itoa(countOf(field)) }

// RelayRecord reads a member's counts of turns and of relays won.
func (s *Store) RelayRecord(ctx context.Context, playerID match.PlayerID) (relay.Record, error) {
	counts, err := s.fields(ctx, keys.Player(playerID), keys.RelayTurnsField, keys.RelayWinsField)
	return relay.Record{Turns: countOf(counts[0]), Wins: countOf(counts[1])}, err
}

// forgetRunner adds to t the removal of the player's id from its relay. It returns a relay that cannot
// be decoded as damage, since that may hold the id.
func (v *inventory) forgetRunner(t *redisx.Transaction) (damage error) {
	var state relay.Relay
	key := keys.Relay(v.Scope)
	if err := record.Relay.Decode(v.relay.Val(), &state); err != nil {
		return damaged(key, keys.RecordField, err)
	}
	if state.Holder.User == v.User || len(state.KeptTurnsOf(v.User)) > 0 {
		state.Forget(v.User)
		t.Expect(key, keys.RecordField, v.relay.Val())
		t.SetFields(key, keys.RecordField, encode(t, record.Relay, &state))
	}
	return nil
}
