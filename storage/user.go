package storage

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// enrol lists each seat's scope in its user's index. The index lies in another Cluster slot, so it
// is written before any data and deleted after it: it may list too much, but never too little.
func (s *Store) enrol(ctx context.Context, seats []match.Seat) error {
	return s.pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, seat := range seats {
			pipe.SAdd(ctx, scopesKey(seat.User), seat.Scope.String())
		}
	})
}

// Seats lists every scope that may hold data of the user.
func (s *Store) Seats(ctx context.Context, user match.UserID) ([]match.Seat, error) {
	var members *redis.StringSliceCmd
	if err := s.pipeline(ctx, func(pipe redis.Pipeliner) { members = pipe.SMembers(ctx, scopesKey(user)) }); err != nil {
		return nil, err
	}
	var seats []match.Seat
	for _, member := range slices.Sorted(slices.Values(members.Val())) {
		if scope, ok := match.ParseScope(member); ok {
			seats = append(seats, match.Seat{Scope: scope, User: user})
		}
	}
	return seats, nil
}

// Forget deletes everything stored about a user, readable or not. After an error, calling it
// again finishes the job.
func (s *Store) Forget(ctx context.Context, user match.UserID, now time.Time) error {
	seats, err := s.SeatsToForget(ctx, user)
	if err != nil {
		return err
	}
	var spoilt []inventory
	for some := range slices.Chunk(seats, seatsAtOnce) {
		found, err := s.inventories(ctx, some, match.KeptTables(now))
		if err != nil {
			return err
		}
		deletions := make([]*transaction, len(found))
		for i, v := range found {
			if deletions[i] = v.deletion(); failure(v.name) == nil {
				deletions[i].deleteField(namesKey(v.Scope), user.String())
			}
			if failure(v.player) != nil || failure(v.duels) != nil {
				spoilt = append(spoilt, v)
			}
		}
		if err := s.run(ctx, deletions...); err != nil {
			return err
		}
	}
	if err := s.StrikeTitles(ctx, seats...); err != nil {
		return err
	}
	var t transaction
	t.delete(settingsKey(user))
	if err := s.run(ctx, &t); err != nil {
		return err
	}
	if err := s.deleteLost(ctx, spoilt); err != nil { // last, as it may be slow
		return err
	}
	return s.strike(ctx, seats)
}

// strike takes the scopes of emptied seats out of their users' indexes.
//
// An invitation or a first game may be stored at the same moment. So this looks again afterwards,
// and such a commit enrols again afterwards: whichever ends last puts the scope back.
func (s *Store) strike(ctx context.Context, seats []match.Seat) error {
	err := s.survey(ctx, func(pipe redis.Pipeliner) {
		for _, seat := range seats {
			pipe.SRem(ctx, scopesKey(seat.User), seat.Scope.String())
		}
	})
	if err != nil {
		return err
	}
	keys := map[match.Seat]*redis.IntCmd{}
	err = s.pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, seat := range seats {
			keys[seat] = pipe.Exists(ctx, playerKey(seat), duelsKey(seat))
		}
	})
	if err != nil {
		return err
	}
	return s.enrol(ctx, slices.DeleteFunc(slices.Clone(seats), func(seat match.Seat) bool { return keys[seat].Val() == 0 }))
}
