package storage

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

//go:embed page.lua
var pageSource string

var pageScript = redis.NewScript(pageSource)

// rank enters a game's counted result in a table, unless the player has a better one there.
func rank(t *redisx.Transaction, m *match.Match, table match.Table, now time.Time) {
	key := keys.Table(m.Scope, table)
	t.Write("ZADD", key, redisx.SortedSet, "GT", record.EncodeScore(m.Counted), m.User.String())
	if expires := table.Expires(); !expires.IsZero() {
		t.Expire(key, expires.Sub(now))
	}
}

// ClearScores makes the commit take the player off every table, and delete their duel record.
func (snap *Snapshot) ClearScores() {
	snap.Player.ClearScores(snap.now)
	for _, table := range match.KeptTables(snap.now) {
		snap.pending.Write("ZREM", keys.Table(snap.Seat.Scope, table), redisx.SortedSet, snap.Seat.User.String())
	}
	for _, field := range keys.VerdictFields {
		snap.pending.DeleteField(keys.Player(snap.Seat), field)
	}
}

// Page reads a page of a table, or the last page if there are fewer, with the reader's own entry.
func (s *Store) Page(ctx context.Context, reader match.Seat, table match.Table, number int) (match.Page, error) {
	if table.Span == match.OneLeague || table.Slot != 0 {
		return s.pageOfAll(ctx, reader, table, number)
	}
	call := redisx.Call{
		Keys:      []string{keys.Table(reader.Scope, table), keys.Names(reader.Scope)},
		Arguments: []any{number, match.PageSize, reader.User.String(), record.ScoreStep},
	}
	if err := s.redis.Eval(ctx, pageScript, &call); err != nil {
		return match.Page{}, err
	}
	reply, err := call.Reply.StringSlice()
	if err != nil {
		return match.Page{}, s.redis.Classify(err)
	}
	page := match.Page{
		Table: table, Number: countOf(reply[0]), Players: countOf(reply[1]),
		Own: match.Entry{User: reader.User, Result: record.DecodeScore(countOf(reply[2])), Rank: countOf(reply[3])},
	}
	rank := countOf(reply[4])
	for fields := range slices.Chunk(reply[5:], 3) {
		result, above := record.DecodeScore(countOf(fields[1])), len(page.Entries)
		if above > 0 && result.Score < page.Entries[above-1].Score {
			rank = page.Number*match.PageSize + above + 1
		}
		page.Entries = append(page.Entries, match.Entry{Rank: rank, User: match.ParseID[match.UserID](fields[0]), Name: fields[2], Result: result})
	}
	return page, nil
}

// countOf parses a number from Redis, where "" means 0.
func countOf(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
