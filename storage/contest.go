package storage

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"twenty48/engine"
	"twenty48/engine/match"
)

// ErrDailyTaken means that the player has already had their try at the contest.
var ErrDailyTaken = errors.New("the try at this contest is already taken")

// TakeTry makes the commit use up the player's one try at a contest, and returns its seed.
// The contest's first player sets the seed to the one offered.
//
// The mark of the try is a keyed hash, not the user's id. It outlives the deletion of their data
// and goes with the seed when the contest closes.
func (snap *Snapshot) TakeTry(ctx context.Context, contest *match.Contest, offered engine.Seed) (engine.Seed, error) {
	key := triesKey(snap.Seat.Scope, contest)
	stored, err := snap.store.field(ctx, key, seedField)
	if err != nil {
		return engine.Seed{}, err
	}
	seed := offered
	if stored != "" {
		if err := seedFormat.decode(stored, &seed); err != nil {
			return engine.Seed{}, damaged(key, seedField, err)
		}
	}

	mac := hmac.New(sha256.New, seed[:])
	mac.Write([]byte(playedPrefix + snap.Seat.User.String()))
	mark := playedPrefix + hex.EncodeToString(mac.Sum(nil)[:16])
	switch taken, err := snap.store.field(ctx, key, mark); {
	case err != nil:
		return engine.Seed{}, err
	case taken != "":
		return engine.Seed{}, cmp.Or(snap.checkCurrent(ctx), ErrDailyTaken) // the mark may be that of a game dealt just now
	}

	snap.pending.expect(serverKey(snap.Seat.Scope), recordField, snap.read.server) // it is still the current contest
	snap.pending.expect(key, seedField, stored)
	snap.pending.expect(key, mark, "")
	snap.pending.setFields(key, seedField, seedFormat.encodeFor(&snap.pending, &seed), mark, "1")
	snap.pending.expire(key, contest.Closes.Sub(snap.now))
	return seed, nil
}
