package storage

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
)

// seatsAtOnce is how many seats share the round trips of an export or a deletion. With more, the
// reply with all their games might exceed the client's timeout on a slow link.
const seatsAtOnce = 50

// inventory is the first read of a seat by an export or a deletion. It names the rest of the seat's data.
// A key of the wrong type reads as empty.
type inventory struct {
	match.Seat
	player *redis.MapStringStringCmd
	name   *redis.StringCmd
	duels  *redis.StringSliceCmd
	season *redis.SliceCmd
	relay  *redis.StringCmd
	scores []tableScore
}

type tableScore struct {
	table match.Table
	*redis.FloatCmd
}

func (s tableScore) listed() bool { return s.Err() == nil }

// inventories takes one round trip. It looks for the seats on the given tables.
func (s *Store) inventories(ctx context.Context, seats []match.Seat, tables []match.Table) ([]inventory, error) {
	found := make([]inventory, len(seats))
	return found, s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			found[i] = inventory{
				Seat:   seat,
				player: pipe.HGetAll(ctx, keys.Player(seat)),
				name:   pipe.HGet(ctx, keys.Names(seat.Scope), seat.User.String()),
				duels:  pipe.HKeys(ctx, keys.Duels(seat)),
				relay:  pipe.HGet(ctx, keys.Relay(seat.Scope), keys.RecordField),
				season: seasonHash.queueRead(ctx, pipe, keys.Season(seat.Scope)),
			}
			for _, table := range tables {
				found[i].scores = append(found[i].scores, tableScore{table, pipe.ZScore(ctx, keys.Table(seat.Scope, table), seat.User.String())})
			}
		}
	})
}

// games lists the games in the player's hash, oldest first.
func (v *inventory) games() []match.Ref {
	var ids []match.GameID
	for field := range v.player.Val() {
		if id, ok := keys.ParseGameField(field); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	refs := make([]match.Ref, len(ids))
	for i, id := range ids {
		refs[i] = match.Ref{Seat: v.Seat, ID: id}
	}
	return refs
}
