package play

import (
	"context"
	"errors"
	"time"

	"twenty48/engine/match"
)

// serverRetention is how long a server's data outlives the bot's removal from it.
const serverRetention = 30 * 24 * time.Hour

// Presence says of some servers whether the bot is in them.
type Presence map[match.ServerID]bool

// RecordPresence records servers joined and left. If complete is not nil, presence is the full list of the
// servers that complete accepts, so a missing one has removed the bot while it was not running.
func (s *Service) RecordPresence(ctx context.Context, app match.AppID, presence Presence, complete func(match.ServerID) bool) error {
	if err := s.store.RecordPresence(ctx, app, presence, s.now()); err != nil || complete == nil {
		return err
	}
	missing, err := s.store.PresentServers(ctx, app, func(server match.ServerID) bool { return complete(server) && !presence[server] })
	if err != nil {
		return err
	}
	left := Presence{}
	for _, server := range missing {
		left[server] = false
	}
	return s.store.RecordPresence(ctx, app, left, s.now())
}

// DeleteDepartedServers deletes the data of servers that removed the bot 30 days ago, and returns how many.
// It touches only servers that watched accepts, since the return of any other would go unseen.
func (s *Service) DeleteDepartedServers(ctx context.Context, app match.AppID, watched func(match.ServerID) bool) (deleted int, err error) {
	due, err := s.store.DepartedServers(ctx, app, s.now().Add(-serverRetention))
	for _, server := range due {
		if !watched(server) {
			continue
		}
		switch gone, failure := s.deleteUnlessPlayed(ctx, app, server); {
		case errors.Is(failure, ErrUnavailable):
			return deleted, failure
		case failure != nil:
			err = errors.Join(err, failure) // one damaged server must not keep the others
		case gone:
			deleted++
		}
	}
	return deleted, err
}

// deleteUnlessPlayed spares a server that has been played in since it removed the bot. It has come
// back by Add App, which brings no bot user, so the gateway says nothing of it.
func (s *Service) deleteUnlessPlayed(ctx context.Context, app match.AppID, server match.ServerID) (deleted bool, err error) {
	if spared, err := s.store.CancelDepartureIfPlayed(ctx, app, server); spared || err != nil {
		return false, err
	}
	return true, s.store.DeleteServer(ctx, app, server, s.now())
}
