package storage

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
)

// index adds each seat's scope to its user's index, by which export and forget find their data. The
// index is in another Cluster slot, so no transaction can include it. It is written before the data
// and removed after it, so it may list too much but never too little.
func (s *Store) index(ctx context.Context, seats []match.Seat) error {
	return s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, seat := range seats {
			pipe.SAdd(ctx, keys.Scopes(seat.User), seat.Scope.String())
		}
	})
}

// Seats lists every scope that may hold data of the user.
func (s *Store) Seats(ctx context.Context, user match.UserID) ([]match.Seat, error) {
	var members *redis.StringSliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { members = pipe.SMembers(ctx, keys.Scopes(user)) }); err != nil {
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

// unindex removes the scopes of deleted seats from their users' indexes.
//
// An invitation or a first game may be stored at the same moment. So unindex then checks for new data,
// and such a commit indexes its seats a second time: whichever ends last puts the scope back.
func (s *Store) unindex(ctx context.Context, seats []match.Seat) error {
	err := s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, seat := range seats {
			pipe.SRem(ctx, keys.Scopes(seat.User), seat.Scope.String())
		}
	})
	if ignoreDamage(err) != nil {
		return err
	}
	remaining := map[match.Seat]*redis.IntCmd{}
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for _, seat := range seats {
			remaining[seat] = pipe.Exists(ctx, keys.OfSeat(seat)...)
		}
	})
	if err != nil {
		return err
	}
	return s.index(ctx, slices.DeleteFunc(slices.Clone(seats), func(seat match.Seat) bool { return remaining[seat].Val() == 0 }))
}

// HasPlayer reports whether a scope holds any data of a user.
func (s *Store) HasPlayer(ctx context.Context, seat match.Seat) (bool, error) {
	names, err := s.names(ctx, seat.Scope, []match.UserID{seat.User})
	return len(names) > 0, err
}
