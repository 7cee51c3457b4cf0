package storage

import (
	"cmp"
	"context"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// StoredRelay is a server's relay as it was read. Change it, and hand it to [Store.SaveRelay] or
// [Snapshot.PutRelay], once. Either fails with [ErrConflict] if the stored relay has changed.
type StoredRelay struct {
	match.Relay
	// Outdated is set if reading has changed the relay, so that it should be saved.
	Outdated bool

	scope          match.Scope
	record, server string
}

// Relay reads a server's relay with its members' names, in two round trips. It follows a reset and drops
// whoever is blocked, since neither of those writes the relay.
func (s *Store) Relay(ctx context.Context, scope match.Scope) (*StoredRelay, error) {
	var relayRead, serverRead *redis.StringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		relayRead, serverRead = pipe.HGet(ctx, keys.Relay(scope), keys.RecordField), pipe.HGet(ctx, keys.Server(scope), keys.RecordField)
	})
	if err != nil {
		return nil, err
	}
	relay := &StoredRelay{scope: scope, record: relayRead.Val(), server: serverRead.Val()}
	var server match.Server
	err = cmp.Or(
		damaged(keys.Relay(scope), keys.RecordField, record.Relay.Decode(relay.record, &relay.Relay)),
		damaged(keys.Server(scope), keys.RecordField, record.Server.Decode(relay.server, &server)))
	if err != nil {
		return nil, err
	}
	relay.Outdated = relay.FollowReset(&server, engine.NewSeed())
	return relay, s.nameRunners(ctx, relay, &server.Blocked)
}

func (s *Store) nameRunners(ctx context.Context, relay *StoredRelay, blocked *match.Blocklist) error {
	users := relay.Users()
	if len(users) == 0 {
		return nil
	}
	fields := make([]string, len(users))
	for i, user := range users {
		fields[i] = user.String()
	}
	var names *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { names = pipe.HMGet(ctx, keys.Names(relay.scope), fields...) }); err != nil {
		return err
	}
	relay.Names = map[match.UserID]string{}
	for i, user := range users {
		if name, known := names.Val()[i].(string); known && !blocked.Has(user) {
			relay.Names[user] = name
		} else {
			relay.Forget(user)
			relay.Outdated = true
		}
	}
	return nil
}

func (r *StoredRelay) write(t *redisx.Transaction) {
	t.Expect(keys.Server(r.scope), keys.RecordField, r.server)
	t.Expect(keys.Relay(r.scope), keys.RecordField, r.record)
	r.record = encode(t, record.Relay, &r.Relay)
	t.SetFields(keys.Relay(r.scope), keys.RecordField, r.record)
}

// SaveRelay writes a relay. It can then be changed and saved again.
func (s *Store) SaveRelay(ctx context.Context, relay *StoredRelay) error {
	var t redisx.Transaction
	relay.write(&t)
	return s.redis.Run(ctx, &t)
}

// PutRelay adds a changed relay to the commit, with what its members' records gain. The commit also
// fails if one of those has been forgotten meanwhile, or it would bring back a part of their data.
func (snap *Snapshot) PutRelay(relay *StoredRelay, gains map[match.UserID]match.RelayRecord) {
	t := &snap.pending
	relay.write(t)
	for user, gain := range gains {
		key := keys.Player(match.Seat{Scope: relay.scope, User: user})
		t.Expect(keys.Names(relay.scope), user.String(), relay.Names[user])
		increase(t, key, keys.RelayTurnsField, gain.Turns)
		increase(t, key, keys.RelayWinsField, gain.Wins)
	}
}

// RelayRecord reads a member's counts of turns and of relays won.
func (s *Store) RelayRecord(ctx context.Context, seat match.Seat) (match.RelayRecord, error) {
	var read *redis.SliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		read = pipe.HMGet(ctx, keys.Player(seat), keys.RelayTurnsField, keys.RelayWinsField)
	})
	if err != nil {
		return match.RelayRecord{}, err
	}
	counts := redisx.Strings(read.Val())
	return match.RelayRecord{Turns: countOf(counts[0]), Wins: countOf(counts[1])}, nil
}

// forgetRunner adds to t the removal of the seat's id from its relay. It returns a relay that cannot
// be decoded as damage, since that may hold the id.
func (v *inventory) forgetRunner(t *redisx.Transaction) (damage error) {
	var relay match.Relay
	key := keys.Relay(v.Scope)
	if err := record.Relay.Decode(v.relay.Val(), &relay); err != nil {
		return damaged(key, keys.RecordField, err)
	}
	if relay.Holder.User == v.User || len(relay.LegsOf(v.User)) > 0 {
		relay.Forget(v.User)
		t.Expect(key, keys.RecordField, v.relay.Val())
		t.SetFields(key, keys.RecordField, encode(t, record.Relay, &relay))
	}
	return nil
}
