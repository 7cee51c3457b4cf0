package storage

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
)

const scanBatch = 1000

// departureScore is Unix seconds, to the millisecond.
func departureScore(at time.Time) float64 { return float64(at.UnixMilli()) / 1000 }

// RecordPresence records which servers the bot has joined (true) or left (false). Leaving starts
// the countdown to the server's deletion, and coming back cancels it.
func (s *Store) RecordPresence(ctx context.Context, app match.AppID, present map[match.ServerID]bool, now time.Time) error {
	return s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		// If only the first write of a pair arrives, the server is still not deleted too early.
		for server, here := range present {
			if here {
				pipe.ZRem(ctx, keys.Departed(app), server.String())
				pipe.SAdd(ctx, keys.Present(app), server.String())
			} else {
				pipe.ZAddNX(ctx, keys.Departed(app), redis.Z{Score: departureScore(now), Member: server.String()})
				pipe.SRem(ctx, keys.Present(app), server.String())
			}
		}
	})
}

// PresentServers lists the servers that the bot was last known to be in, filtered by accept.
func (s *Store) PresentServers(ctx context.Context, app match.AppID, accept func(match.ServerID) bool) ([]match.ServerID, error) {
	var servers []match.ServerID
	members := s.client.SScan(ctx, keys.Present(app), 0, "", scanBatch).Iterator()
	for member := range members.Vals(ctx) {
		if server := match.ParseID[match.ServerID](member); accept(server) {
			servers = append(servers, server)
		}
	}
	return servers, s.redis.Classify(members.Err())
}

// DepartedServers lists the servers that the bot left at or before a moment.
func (s *Store) DepartedServers(ctx context.Context, app match.AppID, by time.Time) ([]match.ServerID, error) {
	members, err := s.client.ZRangeArgs(ctx, redis.ZRangeArgs{
		Key: keys.Departed(app), ByScore: true, Start: "-inf", Stop: departureScore(by),
	}).Result()
	servers := make([]match.ServerID, len(members))
	for i, member := range members {
		servers[i] = match.ParseID[match.ServerID](member)
	}
	return servers, s.redis.Classify(err)
}

// CancelDepartureIfPlayed cancels a server's deletion if anybody has played there since the bot
// left, and reports whether no deletion is pending. It goes by the players' revisions, which are the
// times of their own last play, so that a move writes nothing extra.
func (s *Store) CancelDepartureIfPlayed(ctx context.Context, app match.AppID, server match.ServerID) (bool, error) {
	left, err := s.client.ZScore(ctx, keys.Departed(app), server.String()).Result()
	if errors.Is(err, redis.Nil) {
		return true, nil
	}
	if err != nil {
		return false, s.redis.Classify(err)
	}
	for playerIDs, err := range s.playersIn(ctx, match.Scope{Server: server}) {
		if err != nil {
			return false, err
		}
		idle, err := s.Idle(ctx, playerIDs, time.UnixMilli(int64(math.Round(left*1000))))
		if err != nil {
			return false, err
		}
		if len(idle) < len(playerIDs) {
			return true, s.endDeparture(ctx, app, server)
		}
	}
	return false, nil
}

func (s *Store) endDeparture(ctx context.Context, app match.AppID, server match.ServerID) error {
	return s.redis.Classify(s.client.ZRem(ctx, keys.Departed(app), server.String()).Err())
}

// playersIn yields everyone who has a name in a scope, some at a time.
func (s *Store) playersIn(ctx context.Context, scope match.Scope) iter.Seq2[[]match.PlayerID, error] {
	return func(yield func([]match.PlayerID, error) bool) {
		for cursor := uint64(0); ; {
			items, next, err := s.client.HScan(ctx, keys.Names(scope), cursor, "", playersAtOnce).Result()
			var playerIDs []match.PlayerID
			for idAndName := range slices.Chunk(items, 2) {
				playerIDs = append(playerIDs, match.PlayerID{Scope: scope, User: match.ParseID[match.UserID](idAndName[0])})
			}
			cursor = next
			if !yield(playerIDs, s.redis.Classify(err)) || cursor == 0 {
				return
			}
		}
	}
}
