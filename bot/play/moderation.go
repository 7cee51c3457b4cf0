package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"twenty48/engine/match"
	"twenty48/storage"
)

// RemoveScores takes a player off a server's leaderboards and wipes their records, titles, streak and duels
// there. Their games stay theirs, but those under way no longer count. The input names
// that player, not the admin. It fails with [ErrNoGame] if they have never played there.
func (s *Service) RemoveScores(ctx context.Context, input Input) error {
	input.ForAdmin = true
	announce, err := s.cancelDuels(ctx, input.PlayerID)
	if err != nil {
		return err
	}
	_, err = update(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		duels, err := s.store.Duels(ctx, input.PlayerID)
		if err != nil {
			return struct{}{}, err
		}
		if len(ses.Player.Games) == 0 && len(duels) == 0 {
			return struct{}{}, ErrNoGame
		}
		ses.ClearScores()
		return struct{}{}, ses.DropDuels(ctx)
	})
	if err != nil {
		return err
	}
	announce()
	_, err = write(ctx, func() (struct{}, error) { return struct{}{}, s.store.RemoveTitles(ctx, input.PlayerID) })
	return partial(cmp.Or(err, s.schedule(ctx, s.now(), input.Scope)))
}

// Block is [Service.RemoveScores], and keeps the player off the server's rankings and contests from now on.
func (s *Service) Block(ctx context.Context, input Input) error {
	var key [16]byte
	rand.Read(key[:])
	_, err := s.changeServer(ctx, input.Scope, func(server *match.Server) ([]match.Leaderboard, error) {
		return nil, server.Blocked.Add(input.User, key)
	})
	if err != nil {
		return err
	}
	if err := s.RemoveScores(ctx, input); !errors.Is(err, ErrNoGame) {
		return partial(err)
	}
	return nil
}

// Unblock lifts a block, and reports whether there was one.
func (s *Service) Unblock(ctx context.Context, playerID match.PlayerID) (was bool, err error) {
	_, err = s.ChangeServer(ctx, playerID.Scope, func(server *match.Server) {
		was = was || server.Blocked.Has(playerID.User)
		server.Blocked.Remove(playerID.User)
	})
	return was, err
}
