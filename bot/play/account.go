package play

import (
	"cmp"
	"context"
	"errors"

	"twenty48/engine/match"
	"twenty48/engine/report"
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
func (s *Service) Export(ctx context.Context, user match.UserID) (report.UserData, error) {
	return retry(ctx, func() (report.UserData, error) {
		playerIDs, err := s.store.PlayerIDs(ctx, user)
		if err == nil {
			_, err = s.duels(ctx, playerIDs...)
		}
		if err != nil && !errors.Is(err, ErrDamaged) { // the data name what is damaged
			return report.UserData{}, err
		}
		held, err := s.store.UserData(ctx, user, s.now())
		held.Settle()
		return held, err
	})
}

// Forget deletes everything stored about a user.
func (s *Service) Forget(ctx context.Context, user match.UserID) error {
	playerIDs, err := retry(ctx, func() ([]match.PlayerID, error) { return s.store.PlayerIDs(ctx, user) })
	if err != nil && !errors.Is(err, ErrDamaged) { // the store deletes what it can, and then reports the damage
		return err
	}
	// Their name may be on a live leaderboard, and they may hold a winner's role. The servers are
	// scheduled beforehand too, since a second try finds no list of them.
	scopes := make([]match.Scope, len(playerIDs))
	for i, playerID := range playerIDs {
		scopes[i] = playerID.Scope
	}
	if err := s.schedule(ctx, s.now().Add(changeTime), scopes...); err != nil {
		return err
	}
	announce, err := s.cancelDuels(ctx, playerIDs...)
	if err != nil {
		return err
	}
	_, err = write(ctx, func() (struct{}, error) { return struct{}{}, s.store.Forget(ctx, user, s.now()) })
	if err == nil {
		announce()
	}
	return cmp.Or(err, s.schedule(ctx, s.now(), scopes...))
}
