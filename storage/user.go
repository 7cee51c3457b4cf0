package storage

import (
	"context"
	"slices"
	"strings"
	"time"

	"twenty48/engine/match"
)

// enrol lists a scope in the user's index. The index lies in another Cluster slot, so it is written
// before any data and deleted after it: it may list too much, but never too little.
func (s *Store) enrol(ctx context.Context, seat match.Seat) error {
	return classify(s.client.SAdd(ctx, scopesKey(seat.User), seat.Scope.String()).Err())
}

// Seats lists every scope that may hold data of the user.
func (s *Store) Seats(ctx context.Context, user match.UserID) ([]match.Seat, error) {
	members, err := s.client.SMembers(ctx, scopesKey(user)).Result()
	slices.Sort(members)
	var seats []match.Seat
	for _, member := range members {
		if scope, ok := match.ParseScope(member); ok {
			seats = append(seats, match.Seat{Scope: scope, User: user})
		}
	}
	return seats, classify(err)
}

// Forget deletes everything stored about a user, readable or not. After an error, calling it
// again finishes the job.
func (s *Store) Forget(ctx context.Context, user match.UserID, now time.Time) error {
	seats, err := s.Seats(ctx, user)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		var t transaction
		t.unrank(seat, now)
		t.deleteField(namesKey(seat.Scope), user.String())
		if err := s.erase(ctx, seat, &t); err != nil {
			return err
		}
	}
	return classify(s.client.Del(ctx, settingsKey(user)).Err())
}

// erase runs t together with the deletion of a player's own keys, then strikes the scope from
// their index.
func (s *Store) erase(ctx context.Context, seat match.Seat, t *transaction) error {
	key := playerKey(seat)
	fields, err := s.client.HGetAll(ctx, key).Result()
	if err != nil {
		return classify(err)
	}
	t.expect(key, revisionField, fields[revisionField])
	for _, id := range gameIDs(fields) {
		t.delete(logKey(match.Ref{Seat: seat, ID: id}))
	}
	t.delete(key)
	if err := s.dropDuels(ctx, seat, t); err != nil {
		return err
	}
	if err := s.run(ctx, t); err != nil {
		return err
	}
	return classify(s.client.SRem(ctx, scopesKey(seat.User), seat.Scope.String()).Err())
}

// gameIDs lists the games in a player's hash, oldest first.
func gameIDs(fields map[string]string) []match.GameID {
	var ids []match.GameID
	for field := range fields {
		if id, ok := strings.CutPrefix(field, gameFieldPrefix); ok {
			ids = append(ids, match.ParseID[match.GameID](id))
		}
	}
	slices.Sort(ids)
	return ids
}
