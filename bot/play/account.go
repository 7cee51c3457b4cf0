package play

import (
	"cmp"
	"context"
	"errors"

	"twenty48/engine/match"
)

// Settings reads a user's settings, in one attempt.
func (s *Service) Settings(ctx context.Context, user match.UserID) (match.Settings, error) {
	return s.store.Settings(ctx, user)
}

// ChangeSettings alters a user's settings and returns them.
func (s *Service) ChangeSettings(ctx context.Context, user match.UserID, change func(*match.Settings)) (match.Settings, error) {
	return write(ctx, func() (match.Settings, error) { return s.store.UpdateSettings(ctx, user, change) })
}

// Export reads everything stored about a user, as it stands now.
func (s *Service) Export(ctx context.Context, user match.UserID) (match.Holdings, error) {
	return retry(ctx, func() (match.Holdings, error) {
		seats, err := s.store.Seats(ctx, user)
		if err == nil {
			_, err = s.duels(ctx, seats...)
		}
		if err != nil && !errors.Is(err, ErrDamaged) { // the holdings name what is damaged
			return match.Holdings{}, err
		}
		held, err := s.store.Holdings(ctx, user, s.now())
		held.Settle()
		return held, err
	})
}

// Forget deletes everything stored about a user.
func (s *Service) Forget(ctx context.Context, user match.UserID) error {
	seats, err := retry(ctx, func() ([]match.Seat, error) { return s.store.SeatsToForget(ctx, user) })
	if err != nil {
		return err
	}
	// Their name may be on a live leaderboard, and they may hold a winner's role. The servers are
	// woken beforehand too, since a second try finds no list of them.
	scopes := make([]match.Scope, len(seats))
	for i, seat := range seats {
		scopes[i] = seat.Scope
	}
	if err := s.wake(ctx, s.now().Add(changeTime), scopes...); err != nil {
		return err
	}
	calledOff, err := s.callOffDuels(ctx, seats...)
	if err != nil {
		return err
	}
	_, err = write(ctx, func() (struct{}, error) { return struct{}{}, s.store.Forget(ctx, user, s.now()) })
	if err == nil {
		calledOff()
	}
	return cmp.Or(err, s.wake(ctx, s.now(), scopes...))
}
