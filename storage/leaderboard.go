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

// rank enters a game's counted result in a leaderboard, unless the player has a better one there.
func rank(t *redisx.Transaction, m *match.Match, leaderboard match.Leaderboard, now time.Time) {
	key := keys.Leaderboard(m.Scope, leaderboard)
	t.Write("ZADD", key, redisx.SortedSet, "GT", record.EncodeScore(m.Counted), m.User.String())
	if expires := leaderboard.Expires(); !expires.IsZero() {
		t.Expire(key, expires.Sub(now))
	}
}

// ClearScores makes the commit take the player off every leaderboard, and delete their duel record.
func (snap *Snapshot) ClearScores() {
	snap.Player.ClearScores(snap.now)
	for _, leaderboard := range match.KeptLeaderboards(snap.now) {
		snap.pending.Write("ZREM", keys.Leaderboard(snap.PlayerID.Scope, leaderboard), redisx.SortedSet, snap.PlayerID.User.String())
	}
	for _, field := range keys.VerdictFields {
		snap.pending.DeleteField(keys.Player(snap.PlayerID), field)
	}
}

// Page reads a page of a leaderboard, or the last page if there are fewer, with the reader's own entry.
func (s *Store) Page(ctx context.Context, reader match.PlayerID, leaderboard match.Leaderboard, number int) (match.Page, error) {
	if leaderboard.Span == match.OneLeague || leaderboard.Slot != 0 {
		return s.pageOfAll(ctx, reader, leaderboard, number)
	}
	call := redisx.Call{
		Keys:      []string{keys.Leaderboard(reader.Scope, leaderboard), keys.Names(reader.Scope)},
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
		Leaderboard: leaderboard, Number: countOf(reply[0]), Players: countOf(reply[1]),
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
