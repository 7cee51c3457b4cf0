// Package play holds the use cases: each loads a player, applies the rules and commits.
// It knows nothing of Discord.
package play

import (
	"cmp"
	"context"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/storage"
)

// Service runs the use cases on a store, which any number of services can share.
// Every method retries until its context ends, so give each a deadline.
type Service struct {
	store *storage.Store
	now   func() time.Time
	cache *storage.Cache
	host  Host
}

// Host is the running bot, as a service sees it. Its functions may be nil, and must not block for long.
type Host struct {
	App match.AppID
	// OnScheduled is called when work has been scheduled for a server.
	OnScheduled func(at time.Time)
	// OnDuelEnded is called for a duel that ended without a click on its card. If it is not closed, it was called off.
	OnDuelEnded func(match.Duel)
	// OnGameChanged is called, with its live view, for a game that somebody else's input has changed.
	OnGameChanged func(match.GameRef, match.ViewID)
}

// New makes a service that reads the time from now. It remembers each player's last commit, so that
// a move costs one round trip.
func New(store *storage.Store, now func() time.Time, host Host) *Service {
	if host.OnScheduled == nil {
		host.OnScheduled = func(time.Time) {}
	}
	if host.OnDuelEnded == nil {
		host.OnDuelEnded = func(match.Duel) {}
	}
	if host.OnGameChanged == nil {
		host.OnGameChanged = func(match.GameRef, match.ViewID) {}
	}
	return &Service{store: store, now: now, cache: storage.NewCache(), host: host}
}

// Input is one command, click or reaction: who made it and where.
type Input struct {
	match.PlayerID
	ID    match.InputID
	Name  string // empty if unknown
	Place match.Place
	// Locale is the player's in Discord, and ServerLocale the server's. Both are empty for English.
	Locale, ServerLocale match.Locale
	// Private is the input's option for who sees the reply, or nil.
	Private *bool
	// ForAdmin says that an admin asks about the player, who is not the one who made the input.
	ForAdmin bool
}

// session is one attempt at a use case: the player as read, and what the attempt adds to the commit.
type session struct {
	*storage.Snapshot
	input   Input
	now     time.Time
	seed    engine.Seed  // for a new game; the same in every attempt, since any of them may be the one stored
	due     time.Time    // when the server needs attention because of the commit, if it does
	renamed bool         // the input brought a new name for a stored player
	dealt   *match.Match // the game that this attempt began, if any
	turn    *endedTurn   // the turn of the relay that this attempt ended, if any
	// pastEvent is the one last read of those before the latest.
	pastEvent season.ClosedEvent
}

func (s *Service) load(ctx context.Context, input Input, prefetch storage.Prefetch) (*session, error) {
	now := s.now()
	snapshot, err := s.store.Load(ctx, input.PlayerID, prefetch, now)
	if err != nil {
		return nil, err
	}
	return newSession(snapshot, input, now), nil
}

func newSession(snapshot *storage.Snapshot, input Input, now time.Time) *session {
	renamed := input.Name != "" && input.Name != snapshot.Player.Name && len(snapshot.Player.Games) > 0
	snapshot.Player.Name = cmp.Or(input.Name, snapshot.Player.Name)
	snapshot.Player.DropResetBests(&snapshot.Server)
	snapshot.Passive = true // until an input of their own is applied
	return &session{Snapshot: snapshot, input: input, now: now, renamed: renamed}
}

// read runs a use case that changes nothing.
func read[T any](ctx context.Context, s *Service, input Input, prefetch storage.Prefetch, look func(*session) (T, error)) (T, error) {
	return retry(ctx, func() (result T, err error) {
		ses, err := s.load(ctx, input, prefetch)
		if err != nil {
			return result, err
		}
		return look(ses)
	})
}

// readRankings is read for a use case that shows names. It first stores the player's, if that has changed.
func readRankings[T any](ctx context.Context, s *Service, input Input, prefetch storage.Prefetch, look func(*session) (T, error)) (T, error) {
	return read(ctx, s, input, prefetch, func(ses *session) (result T, err error) {
		if ses.renamed {
			if err := s.commit(ctx, ses); err != nil {
				return result, err
			}
		}
		return look(ses)
	})
}
