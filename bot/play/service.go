// Package play holds the use cases: each loads a player, applies the rules and commits.
// It knows nothing of Discord.
package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

// Service runs the use cases on a store. It keeps no state, so any number can share one.
// Every method retries until its context ends, so give each a deadline.
type Service struct {
	store *storage.Store
	now   func() time.Time
}

// New makes a service that reads the time from now.
func New(store *storage.Store, now func() time.Time) *Service {
	return &Service{store: store, now: now}
}

// Input is one command, click or reaction: who made it and where.
type Input struct {
	match.Seat
	ID    match.InputID
	Name  string // empty if unknown
	Place match.Place
}

// session is one attempt at a use case.
type session struct {
	*storage.Snapshot
	input Input
	now   time.Time
	seed  engine.Seed  // for a new game; the same in every attempt, since any of them may be the one stored
	dealt *match.Match // the game that this attempt began, if any
}

func (s *Service) load(ctx context.Context, input Input, prefetch storage.Prefetch) (*session, error) {
	now := s.now()
	snapshot, err := s.store.Load(ctx, input.Seat, prefetch, now)
	if err != nil {
		return nil, err
	}
	if input.Name != "" {
		snapshot.Player.Name = input.Name
	}
	snapshot.Player.DropResetBests(&snapshot.Server)
	return &session{Snapshot: snapshot, input: input, now: now}, nil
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

// update applies an input exactly once. A commit that fails may have been stored all the same;
// the next attempt then finds the input's id in the player's record and has nothing left to do.
func update[T any](ctx context.Context, s *Service, input Input, prefetch storage.Prefetch, change func(*session) (T, error)) (T, error) {
	var sent *T
	var dealt *match.Match
	unsure, seed := false, engine.NewSeed()
	result, err := read(ctx, s, input, prefetch, func(ses *session) (result T, err error) {
		if ses.Player.Applied(input.ID) {
			if sent == nil {
				return result, ErrRepeated
			}
			return *sent, ses.checkDealt(ctx, dealt)
		}
		ses.seed = seed
		if result, err = change(ses); err != nil {
			return result, err
		}
		ses.Player.Remember(input.ID)
		sent, dealt = &result, ses.dealt
		err = s.store.Commit(ctx, ses.Snapshot)
		unsure = unsure || errors.Is(err, storage.ErrUnavailable)
		return result, err
	})
	if unsure && transient(err) {
		err = errors.Join(ErrUnsure, err)
	}
	return result, err
}

// checkDealt fails if another process had the same input and stored a game with its own seed.
func (ses *session) checkDealt(ctx context.Context, dealt *match.Match) error {
	if dealt == nil {
		return nil
	}
	stored, err := ses.Match(ctx, dealt.ID)
	if err == nil && stored.Game.Seed != dealt.Game.Seed {
		return ErrRepeated
	}
	return err
}

const (
	firstPause   = 2 * time.Millisecond
	longestPause = 200 * time.Millisecond
)

// retry runs attempt until it ends in anything but a conflict or an outage, or the context ends.
func retry[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		result, err := attempt()
		if !transient(err) {
			return result, err
		}
		select {
		case <-ctx.Done():
			return result, err
		case <-time.After(rand.N(pause)): // at random, so that two who collided do not collide again
		}
	}
}

func transient(err error) bool {
	return errors.Is(err, storage.ErrConflict) || errors.Is(err, storage.ErrUnavailable)
}
