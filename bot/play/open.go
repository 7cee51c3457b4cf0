package play

import (
	"cmp"
	"context"
	"errors"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

// LatestSize asks for the size of the solo game that the player last played.
const LatestSize = -1

// oneSize resolves a size for a use case that needs exactly one, and so cannot serve [match.EverySize] either.
func (ses *session) oneSize(size int) int {
	if size == LatestSize || size == match.EverySize {
		return ses.Player.LatestSize()
	}
	return size
}

// Wishes are the options of a new board. Where one is left out, the player's settings decide.
type Wishes struct {
	Size     int // or [LatestSize]
	Controls *match.Controls
	Private  *bool
	// CanReact says whether reactions would work on a public message there.
	CanReact bool
}

// Open shows the unfinished solo game of a size in a new message, or begins one.
func (s *Service) Open(ctx context.Context, input Input, wishes Wishes) (match.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		m, err := ses.resumeOrDeal(ctx, match.Solo, ses.oneSize(wishes.Size))
		if err != nil {
			return match.Outcome{}, err
		}
		reactions := *cmp.Or(wishes.Controls, &ses.Settings.Controls) == match.Reactions
		view := ses.newView(ses.private(wishes.Private))
		if reactions && wishes.CanReact && !view.Private {
			view.Controls = match.Reactions
		}
		outcome := ses.open(m, view)
		outcome.WantedReactions = reactions
		if view.Private && !*cmp.Or(wishes.Private, &ses.Settings.Private) {
			outcome.PublicOnlyIn = ses.Server.Channels
		}
		return outcome, nil
	})
}

// Type plays typed moves on the latest game and shows it in a new message.
// A player without any game gets one.
func (s *Service) Type(ctx context.Context, input Input, directions []engine.Direction) (match.Outcome, error) {
	outcome, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		m, err := ses.latest(ctx)
		if errors.Is(err, ErrNoGame) {
			m, err = ses.resumeOrDeal(ctx, match.Solo, match.DefaultSize)
		}
		if err != nil {
			return match.Outcome{}, err
		}
		if m.Finished() {
			return match.Outcome{}, engine.ErrOver
		}
		m.Live = ses.newView(ses.private(staysPrivate(m)))
		outcome, err := ses.move(m, directions)
		outcome.Effect = match.Typed
		return outcome, err
	})
	return s.withRank(ctx, outcome, err)
}

// Bind ties a posted message to its game, so that reactions on it become moves.
func (s *Service) Bind(ctx context.Context, input Input, board match.ReactionBoard) error {
	_, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		if !ses.Player.Keeps(board.Game) {
			return struct{}{}, ErrGone
		}
		ses.Player.AddReactionBoard(board)
		return struct{}{}, nil
	})
	return err
}

// Unbind undoes [Service.Bind].
func (s *Service) Unbind(ctx context.Context, input Input, message match.MessageID) error {
	_, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		if ses.Player.ReactionBoard(message) == nil {
			return struct{}{}, ErrNotABoard
		}
		ses.Player.RemoveReactionBoard(message)
		return struct{}{}, nil
	})
	return err
}
