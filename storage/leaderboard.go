package storage

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

//go:embed page.lua
var pageSource string

var pageScript = redis.NewScript(pageSource)

// rank makes the commit enter the player in a leaderboard, unless they have a better score there.
func (snap *Snapshot) rank(leaderboard match.Leaderboard, entry match.Entry) {
	t, scope := &snap.pending, snap.PlayerID.Scope
	key := keys.Leaderboard(scope, leaderboard)
	t.Expect(keys.Server(scope), keys.RecordField, snap.read.server) // no leaderboard has been reset since the load
	t.Write("ZADD", key, redisx.SortedSet, "GT", record.EncodeScore(entry), snap.PlayerID.User.String())
	if expires := leaderboard.Expires(); !expires.IsZero() {
		t.Expire(key, expires.Sub(snap.now))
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
func (s *Store) Page(ctx context.Context, reader match.PlayerID, leaderboard match.Leaderboard, number int, now time.Time) (match.Page, error) {
	page, progress, err := s.page(ctx, reader, leaderboard, number)
	switch {
	case err != nil:
	case leaderboard.Span == match.OneLeague && progress != upgraded:
		if err = s.upgrade(ctx, reader.Scope, now); err == nil {
			page, _, err = s.page(ctx, reader, leaderboard, number)
		}
	case leaderboard == match.EventLeaderboard() && page.Players == 0:
		if leaderboard, err = s.latestEventLeaderboard(ctx, reader.Scope); leaderboard.Slot != 0 {
			page, _, err = s.page(ctx, reader, leaderboard, number)
		}
	}
	return page, err
}

// page also returns the value of the scope's [keys.Upgrade].
func (s *Store) page(ctx context.Context, reader match.PlayerID, leaderboard match.Leaderboard, number int) (page match.Page, progress string, err error) {
	call := redisx.Call{
		Keys:      []string{keys.Leaderboard(reader.Scope, leaderboard), keys.Names(reader.Scope), keys.Upgrade(reader.Scope)},
		Arguments: []any{number, match.PageSize, reader.User.String(), record.ScoreStep},
	}
	if err := s.redis.Eval(ctx, pageScript, &call); err != nil {
		return page, "", err
	}
	reply, err := call.Reply.StringSlice()
	if err != nil {
		return page, "", s.redis.Classify(err)
	}
	page = match.Page{Leaderboard: leaderboard, Number: countOf(reply[1]), Players: countOf(reply[2]), Own: record.DecodeScore(leaderboard, countOf(reply[3]))}
	page.Own.User, page.Own.Rank = reader.User, countOf(reply[4])
	rank := countOf(reply[5])
	for fields := range slices.Chunk(reply[6:], 3) {
		entry, above := decodeEntry(leaderboard, fields), len(page.Entries)
		if above > 0 && entry.Score < page.Entries[above-1].Score {
			rank = page.Number*match.PageSize + above + 1
		}
		entry.Rank = rank
		page.Entries = append(page.Entries, entry)
	}
	return page, reply[0], nil
}

// decodeEntry reads the id, the stored score and the name that a script gives for a player.
func decodeEntry(leaderboard match.Leaderboard, fields []string) match.Entry {
	entry := record.DecodeScore(leaderboard, countOf(fields[1]))
	entry.User, entry.Name = match.ParseID[match.UserID](fields[0]), fields[2]
	return entry
}

// latestEventLeaderboard finds the latest event's standings, which move to a slot once it has closed.
func (s *Store) latestEventLeaderboard(ctx context.Context, scope match.Scope) (match.Leaderboard, error) {
	var storedServer, storedEvents *redis.StringCmd
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		storedServer, storedEvents = pipe.HGet(ctx, keys.Server(scope), keys.RecordField), pipe.HGet(ctx, keys.Season(scope), keys.EventsField)
	})
	if err != nil {
		return match.EventLeaderboard(), err
	}
	var server match.Server
	var current season.Season
	decoded := record.Server.Decode(storedServer.Val(), &server) == nil && record.Events.Decode(storedEvents.Val(), &current) == nil
	if kept := current.Event(server.Event.ID); decoded && kept != nil {
		return kept.Leaderboard(), nil
	}
	return match.EventLeaderboard(), nil
}

// countOf parses a number from Redis, where "" means 0.
func countOf(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
