package storage

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
)

// A table is a sorted set of user ids. The low bits of a stored score hold the top tile, so a
// page needs no look-up of games.
const topTileBits = 5

//go:embed page.lua
var pageSource string

var pageScript = redis.NewScript(pageSource)

func packResult(r match.Result) string { return strconv.Itoa(r.Score<<topTileBits | int(r.Top)) }

func unpackResult(stored int) match.Result {
	return match.Result{Score: stored >> topTileBits, Top: engine.Tile(stored) & largestStoredTile}
}

// rank enters a game's counted result in a table, unless the player has a better one there.
func (t *transaction) rank(m *match.Match, table match.Table, now time.Time) {
	key := tableKey(m.Scope, table)
	t.write("ZADD", key, zsetType, "GT", packResult(m.Counted), m.User.String())
	if expires := table.Expires(); !expires.IsZero() {
		t.expire(key, expires.Sub(now))
	}
}

func (t *transaction) unrank(seat match.Seat, now time.Time) {
	for _, table := range match.KeptTables(now) {
		t.write("ZREM", tableKey(seat.Scope, table), zsetType, seat.User.String())
	}
}

// ClearScores makes the commit take the player off every table, and delete their duel record.
func (snap *Snapshot) ClearScores() {
	snap.Player.ClearScores(snap.now)
	snap.pending.unrank(snap.Seat, snap.now)
	for _, field := range verdictFields {
		snap.pending.deleteField(playerKey(snap.Seat), field)
	}
}

// Page reads a page of a table, or the last page if there are fewer, with the reader's own entry.
func (s *Store) Page(ctx context.Context, reader match.Seat, table match.Table, number int) (match.Page, error) {
	keys := []string{tableKey(reader.Scope, table), namesKey(reader.Scope)}
	call := scriptCall{keys: keys, arguments: []any{number, match.PageSize, reader.User.String(), 1 << topTileBits}}
	if err := s.evaluate(ctx, pageScript, &call); err != nil {
		return match.Page{}, classify(err)
	}
	reply, err := call.reply.StringSlice()
	if err != nil {
		return match.Page{}, classify(err)
	}
	page := match.Page{
		Table: table, Number: countOf(reply[0]), Players: countOf(reply[1]),
		Own: match.Entry{User: reader.User, Result: unpackResult(countOf(reply[2])), Rank: countOf(reply[3])},
	}
	rank := countOf(reply[4])
	for fields := range slices.Chunk(reply[5:], 3) {
		result, above := unpackResult(countOf(fields[1])), len(page.Entries)
		if above > 0 && result.Score < page.Entries[above-1].Score {
			rank = page.Number*match.PageSize + above + 1
		}
		page.Entries = append(page.Entries, match.Entry{Rank: rank, User: match.ParseID[match.UserID](fields[0]), Name: fields[2], Result: result})
	}
	return page, nil
}

// countOf reads a number that Redis made, where absent means 0.
func countOf(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
