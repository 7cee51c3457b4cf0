package storage

import (
	"cmp"
	"context"
	"errors"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
)

// ErrTryTaken means that the player has already had their try at the contest.
var ErrTryTaken = errors.New("the try at this contest is already taken")

// TakeTry makes the commit use up the player's one try at a contest, and returns its seed.
// The contest's first player sets the seed to the one offered.
//
// The mark of the try outlives the deletion of the user's data, so a forget gives no second try.
// It expires with the seed when the contest closes.
func (snap *Snapshot) TakeTry(ctx context.Context, contest *match.Contest, offered engine.Seed) (engine.Seed, error) {
	key := keys.Tries(snap.PlayerID.Scope, contest)
	stored, err := snap.store.field(ctx, key, keys.SeedField)
	if err != nil {
		return engine.Seed{}, err
	}
	seed := offered
	if stored != "" {
		if err := record.Seed.Decode(stored, &seed); err != nil {
			return engine.Seed{}, damaged(key, keys.SeedField, err)
		}
	}

	mark := keys.TryField(seed, snap.PlayerID.User)
	switch taken, err := snap.store.field(ctx, key, mark); {
	case err != nil:
		return engine.Seed{}, err
	case taken != "":
		return engine.Seed{}, cmp.Or(snap.checkCurrent(ctx), ErrTryTaken) // a concurrent input may have just dealt the game
	}

	snap.pending.Expect(keys.Server(snap.PlayerID.Scope), keys.RecordField, snap.read.server) // it is still the current contest
	snap.pending.Expect(key, keys.SeedField, stored)
	snap.pending.Expect(key, mark, "")
	snap.pending.SetFields(key, keys.SeedField, encode(&snap.pending, record.Seed, &seed), mark, "1")
	snap.pending.Expire(key, contest.Closes.Sub(snap.now))
	return seed, nil
}
