package storage

import (
	"context"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

const scanBatch = 1000

// NotePresence records which servers the bot has joined (true) or left (false). Leaving starts
// the count toward deletion, and coming back ends it.
func (s *Store) NotePresence(ctx context.Context, app match.AppID, present map[match.ServerID]bool, now time.Time) error {
	return s.pipeline(ctx, func(pipe redis.Pipeliner) {
		// In each pair the write that is safe alone comes first.
		for server, here := range present {
			if here {
				pipe.ZRem(ctx, departedKey(app), server.String())
				pipe.SAdd(ctx, presentKey(app), server.String())
			} else {
				pipe.ZAddNX(ctx, departedKey(app), redis.Z{Score: float64(now.Unix()), Member: server.String()})
				pipe.SRem(ctx, presentKey(app), server.String())
			}
		}
	})
}

// PresentServers lists the servers that the bot was last known to be in, of those that accept takes.
func (s *Store) PresentServers(ctx context.Context, app match.AppID, accept func(match.ServerID) bool) ([]match.ServerID, error) {
	var servers []match.ServerID
	members := s.client.SScan(ctx, presentKey(app), 0, "", scanBatch).Iterator()
	for member := range members.Vals(ctx) {
		if server := match.ParseID[match.ServerID](member); accept(server) {
			servers = append(servers, server)
		}
	}
	return servers, classify(members.Err())
}

// DepartedServers lists the servers that the bot left at or before a moment.
func (s *Store) DepartedServers(ctx context.Context, app match.AppID, by time.Time) ([]match.ServerID, error) {
	members, err := s.client.ZRangeArgs(ctx, redis.ZRangeArgs{
		Key: departedKey(app), ByScore: true, Start: "-inf", Stop: strconv.FormatInt(by.Unix(), 10),
	}).Result()
	servers := make([]match.ServerID, len(members))
	for i, member := range members {
		servers[i] = match.ParseID[match.ServerID](member)
	}
	return servers, classify(err)
}

// DeleteServer deletes everything stored in a server's scope. After an error, calling it again
// finishes the job.
func (s *Store) DeleteServer(ctx context.Context, app match.AppID, server match.ServerID, now time.Time) error {
	scope := match.Scope{Server: server}
	names := s.client.HScan(ctx, namesKey(scope), 0, "", scanBatch).Iterator()
	isName := true
	for item := range names.Vals(ctx) {
		if isName = !isName; isName { // HSCAN yields ids and names in turn
			continue
		}
		if err := s.erase(ctx, match.Seat{Scope: scope, User: match.ParseID[match.UserID](item)}, &transaction{}); err != nil {
			return err
		}
	}
	if err := names.Err(); err != nil {
		return classify(err)
	}

	var t transaction
	for _, table := range match.KeptTables(now) {
		t.delete(tableKey(scope, table))
	}
	t.delete(dailyKey(scope, match.DayOf(now)))
	t.delete(serverKey(scope))
	t.delete(namesKey(scope))
	if err := s.run(ctx, &t); err != nil {
		return err
	}
	return classify(s.client.ZRem(ctx, departedKey(app), server.String()).Err())
}
