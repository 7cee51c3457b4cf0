package play

import (
	"context"
	"errors"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// commitTime is the least that a commit gets. Our own work, such as replaying a long game for an
// undo, may have used up the input's time, and that is no reason to give up or to blame the store.
const commitTime = time.Second

// once applies an input exactly once, over any number of attempts. A commit that fails may have
// been stored all the same; the next attempt then finds the input's id in the player's record.
type once[T any] struct {
	service *Service
	input   Input
	change  func(*session) (T, error)
	seed    engine.Seed

	sent   *session // the last attempt that got as far as a commit
	result T        // of that attempt
	unsure bool     // a commit went unconfirmed
}

// update runs a use case that changes a player.
func update[T any](ctx context.Context, s *Service, input Input, prefetch storage.Prefetch, change func(*session) (T, error)) (T, error) {
	o := once[T]{service: s, input: input, change: change, seed: engine.NewSeed()}
	return o.loadAndApply(ctx, prefetch)
}

// updateCached is update for a move. It first tries the player as this process last committed them.
// Only a commit counts from there: whatever else comes of it is decided again, on what Redis holds.
func (s *Service) updateCached(ctx context.Context, input Input, game match.GameID, move func(*session) (report.Outcome, error)) (report.Outcome, error) {
	o, now := once[report.Outcome]{service: s, input: input, change: move}, s.now()
	if snapshot := s.store.LoadCached(s.cache, input.PlayerID, now); snapshot != nil {
		if outcome, err := o.apply(ctx, newSession(snapshot, input, now)); err == nil {
			outcome.Theme, outcome.Language = snapshot.Settings.Theme, snapshot.Settings.Language
			return s.withRank(ctx, outcome, nil)
		}
	}
	outcome, err := o.loadAndApply(ctx, storage.Prefetch{Game: game})
	return s.withRank(ctx, outcome, err)
}

func (o *once[T]) loadAndApply(ctx context.Context, prefetch storage.Prefetch) (T, error) {
	result, err := read(ctx, o.service, o.input, prefetch, func(ses *session) (T, error) { return o.apply(ctx, ses) })
	if o.unsure && transient(err) {
		err = errors.Join(ErrUnsure, err)
	}
	return result, err
}

func (o *once[T]) apply(ctx context.Context, ses *session) (result T, err error) {
	if ses.Player.Applied(o.input.ID) {
		// A conflict usually means that another process was first. But a Cluster client sends a commit
		// again by itself after a lost reply, and that conflicts with its own first copy.
		if !o.unsure && (o.sent == nil || !ses.UnchangedSince(o.sent.Snapshot)) {
			return result, ErrRepeated
		}
		return withChase(ctx, ses, o.result), ses.checkDealt(ctx, o.sent.dealt)
	}
	ses.seed, ses.Passive = o.seed, o.input.ForAdmin
	if result, err = o.change(ses); err != nil {
		return result, err
	}
	ses.Player.MarkApplied(o.input.ID)
	o.sent, o.result = ses, result
	if err = o.service.commit(ctx, ses); err != nil {
		o.unsure = o.unsure || mayHaveLanded(err)
		return result, err
	}
	return withChase(ctx, ses, result), nil
}

func (s *Service) commit(ctx context.Context, ses *session) error {
	if deadline, bounded := ctx.Deadline(); bounded && time.Until(deadline) < commitTime {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), commitTime)
		defer cancel()
	}
	if ses.turn != nil {
		if err := s.applyTurn(ctx, ses); err != nil {
			return err
		}
	}
	if ses.renamed && ses.Server.Results.On() { // the name may be on the live leaderboard
		ses.due = match.Earliest(ses.due, ses.now.Add(changeTime))
	}
	if !ses.due.IsZero() && s.host.App != 0 {
		ses.Schedule(ctx, s.host.App, ses.due)
		defer s.host.OnScheduled(ses.due)
	}
	err := s.store.Commit(ctx, ses.Snapshot)
	if err == nil {
		s.cache.Add(ses.Snapshot)
	}
	return err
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
