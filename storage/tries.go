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

// MarkTry makes the commit use up the player's one try at a contest.
//
// The mark outlives the deletion of the user's data, so a forget gives no second try. It is a hash
// of their id under a secret that the contest's first player draws, and both expire at the close.
func (snap *Snapshot) MarkTry(ctx context.Context, contest *match.Contest) error {
	key := keys.Tries(snap.PlayerID.Scope, contest)
	stored, err := snap.store.field(ctx, key, keys.SeedField)
	if err != nil {
		return err
	}
	secret := engine.NewSeed() // unless one is stored
	if err := record.Seed.Decode(stored, &secret); err != nil {
		return damaged(key, keys.SeedField, err)
	}

	mark := keys.TryField(secret, snap.PlayerID.User)
	switch taken, err := snap.store.field(ctx, key, mark); {
	case err != nil:
		return err
	case taken != "":
		return cmp.Or(snap.checkCurrent(ctx), ErrTryTaken) // a concurrent input may have just dealt the game
	}

	snap.pending.Expect(keys.Server(snap.PlayerID.Scope), keys.RecordField, snap.read.server) // it is still the current contest
	snap.pending.Expect(key, keys.SeedField, stored)
	snap.pending.Expect(key, mark, "")
	snap.pending.SetFields(key, keys.SeedField, encode(&snap.pending, record.Seed, &secret), mark, "1")
	snap.pending.Expire(key, contest.Closes.Sub(snap.now))
	return nil
}
