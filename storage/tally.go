package storage

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/redisx"
)

// addToTally makes the commit add to the server's tally of a day. The tally names nobody, and expires
// with that day's standings.
func (snap *Snapshot) addToTally(day match.Day, more match.PuzzleTally) {
	if more == (match.PuzzleTally{}) {
		return
	}
	t, key := &snap.pending, keys.PuzzleTally(snap.PlayerID.Scope, day)
	increase(t, key, keys.TriedField, more.Tried)
	increase(t, key, keys.SolvedField, more.Solved)
	t.Expire(key, day.Leaderboard().Expires().Sub(snap.now))
}

func increase(t *redisx.Transaction, key, field string, by int) {
	if by != 0 {
		t.Write("HINCRBY", key, redisx.Hash, field, strconv.Itoa(by))
	}
}

// queueTallies reads the tallies of some days. The function that it returns gives those that had players.
func queueTallies(ctx context.Context, pipe redis.Pipeliner, scope match.Scope, days []match.Day) func() map[match.Day]match.PuzzleTally {
	reads := make([]*redis.SliceCmd, len(days))
	for i, day := range days {
		reads[i] = pipe.HMGet(ctx, keys.PuzzleTally(scope, day), keys.TriedField, keys.SolvedField)
	}
	return func() map[match.Day]match.PuzzleTally {
		tallies := map[match.Day]match.PuzzleTally{}
		for i, read := range reads {
			if counts := redisx.Strings(read.Val()); countOf(counts[0]) > 0 {
				tallies[days[i]] = match.PuzzleTally{Tried: countOf(counts[0]), Solved: countOf(counts[1])}
			}
		}
		return tallies
	}
}
