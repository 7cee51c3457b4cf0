package storage

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

const scanBatch = 1000

// departureScore is Unix seconds, to the millisecond.
func departureScore(at time.Time) float64 { return float64(at.UnixMilli()) / 1000 }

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
				pipe.ZAddNX(ctx, departedKey(app), redis.Z{Score: departureScore(now), Member: server.String()})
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
		Key: departedKey(app), ByScore: true, Start: "-inf", Stop: departureScore(by),
	}).Result()
	servers := make([]match.ServerID, len(members))
	for i, member := range members {
		servers[i] = match.ParseID[match.ServerID](member)
	}
	return servers, classify(err)
}

// CancelDepartureIfPlayed ends the count toward a server's deletion if anybody has played there
// since the bot left, and reports whether the count is off. A revision follows the clock, so the
// players' records tell, and a move need write nothing for it.
func (s *Store) CancelDepartureIfPlayed(ctx context.Context, app match.AppID, server match.ServerID) (bool, error) {
	left, err := s.client.ZScore(ctx, departedKey(app), server.String()).Result()
	if errors.Is(err, redis.Nil) {
		return true, nil
	}
	if err != nil {
		return false, classify(err)
	}
	for seats, err := range s.seatsIn(ctx, match.Scope{Server: server}) {
		if err != nil {
			return false, err
		}
		revisions := make([]*redis.StringCmd, len(seats))
		err := s.survey(ctx, func(pipe redis.Pipeliner) {
			for i, seat := range seats {
				revisions[i] = pipe.HGet(ctx, playerKey(seat), revisionField)
			}
		})
		if err != nil {
			return false, err
		}
		if slices.ContainsFunc(revisions, func(revision *redis.StringCmd) bool {
			millis, err := revision.Int64()
			return err == nil && departureScore(time.UnixMilli(millis)) > left
		}) {
			return true, s.endDeparture(ctx, app, server)
		}
	}
	return false, nil
}

// DeleteServer deletes everything stored in a server's scope. After an error, calling it again
// finishes the job.
func (s *Store) DeleteServer(ctx context.Context, app match.AppID, server match.ServerID, now time.Time) error {
	scope := match.Scope{Server: server}
	for seats, err := range s.seatsIn(ctx, scope) {
		if err == nil {
			err = s.deleteSeats(ctx, seats)
		}
		if err != nil {
			return err
		}
	}

	var t transaction
	for _, table := range match.KeptTables(now) {
		t.delete(tableKey(scope, table))
	}
	for day := match.DayOf(now) - 2; day <= match.DayOf(now)+1; day++ { // today, in any time zone
		t.delete(dailyKey(scope, day))
	}
	t.delete(eventKey(scope))
	t.delete(seasonKey(scope))
	t.delete(serverKey(scope))
	t.delete(namesKey(scope))
	if err := s.run(ctx, &t); err != nil {
		return err
	}
	if err := s.client.ZRem(ctx, dueKey(app), server.String()).Err(); err != nil {
		return classify(err)
	}
	return s.endDeparture(ctx, app, server)
}

func (s *Store) deleteSeats(ctx context.Context, seats []match.Seat) error {
	found, err := s.inventories(ctx, seats, nil)
	if err != nil {
		return err
	}
	deletions := make([]*transaction, len(found))
	for i := range found {
		deletions[i] = found[i].deletion()
	}
	if err := s.run(ctx, deletions...); err != nil {
		return err
	}
	if err := s.deleteLost(ctx, found); err != nil {
		return err
	}
	return s.strike(ctx, seats)
}

func (s *Store) endDeparture(ctx context.Context, app match.AppID, server match.ServerID) error {
	return classify(s.client.ZRem(ctx, departedKey(app), server.String()).Err())
}

// seatsIn yields everyone who has a name in a scope, some at a time.
func (s *Store) seatsIn(ctx context.Context, scope match.Scope) iter.Seq2[[]match.Seat, error] {
	return func(yield func([]match.Seat, error) bool) {
		for cursor := uint64(0); ; {
			items, next, err := s.client.HScan(ctx, namesKey(scope), cursor, "", seatsAtOnce).Result()
			var seats []match.Seat
			for idAndName := range slices.Chunk(items, 2) {
				seats = append(seats, match.Seat{Scope: scope, User: match.ParseID[match.UserID](idAndName[0])})
			}
			if cursor = next; !yield(seats, classify(err)) || cursor == 0 {
				return
			}
		}
	}
}
