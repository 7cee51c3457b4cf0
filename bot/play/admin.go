package play

import (
	"context"

	"twenty48/engine/match"
	"twenty48/storage"
)

// RemoveScores takes a player off a server's tables and wipes their records, streak and duels
// there. Their games stay theirs, but those under way no longer count. The input's seat is the
// player's, not the admin's. It fails with [ErrNoGame] if they have never played there.
func (s *Service) RemoveScores(ctx context.Context, input Input) error {
	_, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) ([]match.Challenge, error) {
		duels, err := s.duels(ctx, input.Seat)
		if err != nil {
			return nil, err
		}
		if len(ses.Player.Games) == 0 && len(duels) == 0 {
			return nil, ErrNoGame
		}
		ses.ClearScores()
		return duels, ses.DropDuels(ctx)
	})
	return err
}

// Reset empties a server's leaderboards of one size, or of [match.EverySize].
func (s *Service) Reset(ctx context.Context, scope match.Scope, size int) error {
	_, err := s.changeServer(ctx, scope, func(server *match.Server) []match.Table { return server.Reset(size, s.now()) })
	return err
}

// LimitChannels allows public boards only in these channels, or anywhere if there are none.
func (s *Service) LimitChannels(ctx context.Context, scope match.Scope, channels []match.ChannelID) error {
	_, err := s.changeServer(ctx, scope, func(server *match.Server) []match.Table {
		server.Channels = channels
		return nil
	})
	return err
}

// Channels lists where public boards are allowed. None means anywhere.
func (s *Service) Channels(ctx context.Context, input Input) ([]match.ChannelID, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) ([]match.ChannelID, error) { return ses.Server.Channels, nil })
}

func (s *Service) changeServer(ctx context.Context, scope match.Scope, change func(*match.Server) []match.Table) (match.Server, error) {
	return write(ctx, func() (match.Server, error) { return s.store.UpdateServer(ctx, scope, change) })
}
