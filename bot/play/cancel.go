package play

import (
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
)

// cancelDuels prepares for the deletion of one user's duels in these players. It settles the overdue ones,
// so that the rivals keep their wins, and stops the rival's game from counting in the running ones.
// Call announce after the deletion, to redraw the duels' cards and the rivals' boards.
func (s *Service) cancelDuels(ctx context.Context, playerIDs ...match.PlayerID) (announce func(), err error) {
	duels, err := s.duels(ctx, playerIDs...)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return nil, err
	}
	open := slices.DeleteFunc(duels, func(duel match.Duel) bool { return duel.Closed() })
	var running []match.GameRef
	for _, duel := range open {
		for _, side := range duel.Sides() {
			if duel.Stage == match.Running && side.User != playerIDs[0].User {
				running = append(running, match.GameRef{PlayerID: duel.PlayerID(side), ID: duel.ID})
			}
		}
	}
	stopped, err := inParallel(running, func(ref match.GameRef) (*match.Match, error) { return s.delist(ctx, ref) })
	return func() {
		for _, duel := range open {
			s.host.OnDuelEnded(duel)
		}
		for _, m := range stopped {
			if m != nil {
				s.host.OnGameChanged(m.GameRef, m.Live.ID)
			}
		}
	}, err
}

// delist stops a game from counting. It returns nil if there is no such game to be read.
func (s *Service) delist(ctx context.Context, ref match.GameRef) (*match.Match, error) {
	m, err := read(ctx, s, Input{PlayerID: ref.PlayerID}, storage.Prefetch{Game: ref.ID}, func(ses *session) (*match.Match, error) {
		m, err := ses.game(ctx, ref.ID)
		if err != nil {
			return nil, err
		}
		m.Freeze(match.Delisted)
		ses.Put(m, nil)
		return m, s.commit(ctx, ses)
	})
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) {
		return nil, nil
	}
	return m, err
}
