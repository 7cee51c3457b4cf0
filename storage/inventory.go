package storage

import (
	"context"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// seatsAtOnce is how many seats share the round trips of an export or a deletion. With all their
// games, more might not cross a slow link within the client's timeout.
const seatsAtOnce = 50

// inventory is where a seat has data: what an export goes on to read, and a deletion deletes.
// A key of the wrong type reads as empty.
type inventory struct {
	match.Seat
	player *redis.MapStringStringCmd
	name   *redis.StringCmd
	duels  *redis.StringSliceCmd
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
	return found, s.survey(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			found[i] = inventory{
				Seat:   seat,
				player: pipe.HGetAll(ctx, playerKey(seat)),
				name:   pipe.HGet(ctx, namesKey(seat.Scope), seat.User.String()),
				duels:  pipe.HKeys(ctx, duelsKey(seat)),
			}
			for _, table := range tables {
				found[i].scores = append(found[i].scores, tableScore{table, pipe.ZScore(ctx, tableKey(seat.Scope, table), seat.User.String())})
			}
		}
	})
}

// games lists the games in the player's hash, oldest first.
func (v *inventory) games() []match.Ref {
	var ids []match.GameID
	for field := range v.player.Val() {
		if id, ok := strings.CutPrefix(field, gameFieldPrefix); ok {
			ids = append(ids, match.ParseID[match.GameID](id))
		}
	}
	slices.Sort(ids)
	refs := make([]match.Ref, len(ids))
	for i, id := range ids {
		refs[i] = match.Ref{Seat: v.Seat, ID: id}
	}
	return refs
}

// deletion deletes the seat's own keys and its entries in tables. It runs only if no game or duel
// has come since the inventory was taken. A key of the wrong type is left to [Store.deleteLost].
func (v *inventory) deletion() *transaction {
	var t transaction
	if failure(v.player) == nil {
		t.expect(playerKey(v.Seat), revisionField, v.player.Val()[revisionField])
		t.delete(playerKey(v.Seat))
	}
	if failure(v.duels) == nil {
		t.expectLength(duelsKey(v.Seat), len(v.duels.Val()))
		t.dropDuels(v.Seat, duelRefs(v.Seat, v.duels.Val()))
	}
	for _, game := range v.games() {
		t.delete(logKey(game))
	}
	for _, score := range v.scores {
		if score.listed() {
			t.write("ZREM", tableKey(v.Scope, score.table), zsetType, v.User.String())
		} else if failure(score) != nil && !v.Scope.IsServer() { // the key is not shared, and has the id in its name
			t.delete(tableKey(v.Scope, score.table))
		}
	}
	if failure(v.name) != nil && !v.Scope.IsServer() {
		t.delete(namesKey(v.Scope))
	}
	return &t
}
