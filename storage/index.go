package storage

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
)

// index adds each player's scope to its user's index, by which export and forget find their data. The
// index is in another Cluster slot, so no transaction can include it. It is written before the data
// and removed after it, so it may list too much but never too little.
func (s *Store) index(ctx context.Context, playerIDs []match.PlayerID) error {
	return s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, playerID := range playerIDs {
			pipe.SAdd(ctx, keys.Scopes(playerID.User), playerID.Scope.String())
		}
	})
}

// PlayerIDs lists the user in every scope that may hold their data. If their index is damaged, it
// returns [ErrDamaged] and their own scope, which is the only one that can be found without it.
func (s *Store) PlayerIDs(ctx context.Context, user match.UserID) ([]match.PlayerID, error) {
	var members *redis.StringSliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { members = pipe.SMembers(ctx, keys.Scopes(user)) }); err != nil {
		return []match.PlayerID{{Scope: match.Scope{User: user}, User: user}}, err
	}
	var playerIDs []match.PlayerID
	for _, member := range slices.Sorted(slices.Values(members.Val())) {
		if scope, ok := match.ParseScope(member); ok {
			playerIDs = append(playerIDs, match.PlayerID{Scope: scope, User: user})
		}
	}
	return playerIDs, nil
}

// unindex removes the scopes of deleted players from their users' indexes.
//
// An invitation or a first game may be stored at the same moment. So unindex then checks for new data,
// and such a commit indexes its players a second time: whichever ends last puts the scope back.
func (s *Store) unindex(ctx context.Context, playerIDs []match.PlayerID) error {
	err := s.redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, playerID := range playerIDs {
			pipe.SRem(ctx, keys.Scopes(playerID.User), playerID.Scope.String())
		}
	})
	if ignoreDamage(err) != nil {
		return err
	}
	remaining := map[match.PlayerID]*redis.IntCmd{}
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for _, playerID := range playerIDs {
			remaining[playerID] = pipe.Exists(ctx, keys.OfPlayer(playerID)...)
		}
	})
	if err != nil {
		return err
	}
	return s.index(ctx, slices.DeleteFunc(slices.Clone(playerIDs), func(playerID match.PlayerID) bool { return remaining[playerID].Val() == 0 }))
}

// HasPlayer reports whether a scope holds any data of a user.
func (s *Store) HasPlayer(ctx context.Context, playerID match.PlayerID) (bool, error) {
	names, err := s.names(ctx, playerID.Scope, []match.UserID{playerID.User})
	return len(names) > 0, err
}

// names reads the names of users in a scope.
func (s *Store) names(ctx context.Context, scope match.Scope, users []match.UserID) (names map[match.UserID]string, err error) {
	if len(users) == 0 {
		return nil, nil
	}
	ids := make([]string, len(users))
	for i, user := range users {
		ids[i] = user.String()
	}
	var read *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { read = pipe.HMGet(ctx, keys.Names(scope), ids...) }); err != nil {
		return nil, err
	}
	names = make(map[match.UserID]string, len(users))
	for i, stored := range read.Val() {
		if name, ok := stored.(string); ok {
			names[users[i]] = name
		}
	}
	return names, nil
}
