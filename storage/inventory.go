package storage

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
)

// playersAtOnce is how many players share the round trips of an export or a deletion. With more, the
// reply with all their games might exceed the client's timeout on a slow link.
const playersAtOnce = 50

// inventory is the first read of a player by an export, a deletion or the hiding of their scores. It names the rest of the player's data.
// A key of the wrong type reads as empty.
type inventory struct {
	match.PlayerID
	player *redis.MapStringStringCmd
	name   *redis.StringCmd
	duels  *redis.StringSliceCmd
	season *redis.SliceCmd
	relay  *redis.StringCmd
	scores []leaderboardScore
}

type leaderboardScore struct {
	leaderboard match.Leaderboard
	*redis.FloatCmd
}

func (s leaderboardScore) stored() bool { return s.Err() == nil }

// listed reports whether the score is stored, and not hidden.
func (s leaderboardScore) listed() bool { return s.stored() && s.Val() >= 0 }

func (s leaderboardScore) entry() match.Entry { return record.DecodeScore(s.leaderboard, int(s.Val())) }

// inventories takes one round trip. It looks for the players on the given leaderboards.
func (s *Store) inventories(ctx context.Context, playerIDs []match.PlayerID, leaderboards []match.Leaderboard) ([]inventory, error) {
	found := make([]inventory, len(playerIDs))
	return found, s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, playerID := range playerIDs {
			found[i] = inventory{
				PlayerID: playerID,
				player:   pipe.HGetAll(ctx, keys.Player(playerID)),
				name:     pipe.HGet(ctx, keys.Names(playerID.Scope), playerID.User.String()),
				duels:    pipe.HKeys(ctx, keys.Duels(playerID)),
				relay:    pipe.HGet(ctx, keys.Relay(playerID.Scope), keys.RecordField),
				season:   seasonHash.queueRead(ctx, pipe, keys.Season(playerID.Scope)),
			}
			for _, leaderboard := range leaderboards {
				found[i].scores = append(found[i].scores, leaderboardScore{leaderboard, pipe.ZScore(ctx, keys.Leaderboard(playerID.Scope, leaderboard), playerID.User.String())})
			}
		}
	})
}

// games lists the games in the player's hash, oldest first.
func (v *inventory) games() []match.GameRef {
	var ids []match.GameID
	for field := range v.player.Val() {
		if id, ok := keys.ParseGameField(field); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	refs := make([]match.GameRef, len(ids))
	for i, id := range ids {
		refs[i] = match.GameRef{PlayerID: v.PlayerID, ID: id}
	}
	return refs
}
