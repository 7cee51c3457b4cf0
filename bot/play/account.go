package play

import (
	"context"
	"errors"

	"twenty48/engine/match"
)

// ChangeSettings alters a user's settings and returns them.
func (s *Service) ChangeSettings(ctx context.Context, user match.UserID, change func(*match.Settings)) (match.Settings, error) {
	return write(ctx, func() (match.Settings, error) { return s.store.UpdateSettings(ctx, user, change) })
}

// Export reads everything stored about a user.
func (s *Service) Export(ctx context.Context, user match.UserID) (match.Holdings, error) {
	return retry(ctx, func() (match.Holdings, error) { return s.store.Holdings(ctx, user, s.now()) })
}

// Forget deletes everything stored about a user. Duels that are due are counted first, so that
// the rivals keep their wins.
func (s *Service) Forget(ctx context.Context, user match.UserID) error {
	_, err := write(ctx, func() ([]match.Seat, error) {
		seats, err := s.store.Seats(ctx, user)
		if err != nil {
			return nil, err
		}
		_, err = s.store.UpdateDuels(ctx, seats, func(duel *match.Challenge) { duel.Settle(s.now()) })
		if err != nil && !errors.Is(err, ErrDamaged) {
			return nil, err
		}
		return seats, s.store.Forget(ctx, user, s.now())
	})
	return err
}
