package storage

import (
	"context"
	"crypto/sha1" //nolint:gosec // the only hash that Redis's Lua has, and a mark needs no resistance to collisions
	"encoding/hex"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
)

// attendance is what a player is counted under in a turnout.
type attendance struct {
	monday match.Day
	mode   match.Mode
}

// attend makes the commit count the player in a turnout. It stores a hash of the server, the week and
// their id, as upgrade.lua does. That mark outlives a forget, so nobody is counted twice.
func (snap *Snapshot) attend(a attendance) {
	scope := snap.PlayerID.Scope
	if !scope.IsServer() || snap.attended == a {
		return
	}
	snap.attended = a
	all := keys.Turnout(scope, a.monday)
	mark := sha1.Sum([]byte(all + snap.PlayerID.User.String())) //nolint:gosec // see the import
	for _, key := range []string{all, keys.ModeTurnout(scope, a.monday, a.mode)} {
		snap.pending.SetFields(key, hex.EncodeToString(mark[:8]), "1")
		snap.pending.Expire(key, a.monday.League().Expires().Sub(snap.now))
	}
}

// Turnout counts who played in a server in the week that began on a Monday, which is this week or the last.
func (s *Store) Turnout(ctx context.Context, scope match.Scope, monday match.Day, now time.Time) (match.Turnout, error) {
	if err := s.upgrade(ctx, scope, now); err != nil {
		return match.Turnout{}, err
	}
	var all *redis.IntCmd
	byMode := map[match.Mode]*redis.IntCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		all = pipe.HLen(ctx, keys.Turnout(scope, monday))
		for mode := match.Mode(0); mode.Valid(); mode++ {
			byMode[mode] = pipe.HLen(ctx, keys.ModeTurnout(scope, monday, mode))
		}
	})
	if err != nil {
		return match.Turnout{}, err
	}
	turnout := match.Turnout{Players: int(all.Val()), ByMode: map[match.Mode]int{}}
	for mode, count := range byMode {
		if count.Val() > 0 {
			turnout.ByMode[mode] = int(count.Val())
		}
	}
	return turnout, nil
}
