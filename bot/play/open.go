package play

import (
	"cmp"
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// LatestSize asks for the size of the solo game that the player last played.
const LatestSize = -1

// oneSize resolves a size for a use case that needs exactly one, and so cannot serve [match.AllSizes] either.
func (ses *session) oneSize(size int) int {
	if size == LatestSize || size == match.AllSizes {
		return ses.Player.LatestSize()
	}
	return size
}

// OpenOptions are the options of a new board. Where one is left out, the player's settings decide.
type OpenOptions struct {
	Size     int // or [LatestSize]
	Controls *match.Controls
	Private  *bool
	// CanReact says whether reactions would work on a public message there.
	CanReact bool
}

// Open shows the unfinished solo game of a size in a new message, or begins one.
func (s *Service) Open(ctx context.Context, input Input, options OpenOptions) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		m, err := ses.soloGame(ctx, ses.oneSize(options.Size))
		if err != nil {
			return report.Outcome{}, err
		}
		reactions := *cmp.Or(options.Controls, &ses.Settings.Controls) == match.Reactions
		view := ses.newView(ses.private(options.Private))
		if reactions && options.CanReact && !view.Private {
			view.Controls = match.Reactions
		}
		outcome := ses.open(m, view)
		outcome.WantedReactions = reactions
		if view.Private && !*cmp.Or(options.Private, &ses.Settings.Private) {
			outcome.PublicOnlyIn = ses.Server.Channels
		}
		return outcome, nil
	})
}

// Resume shows one of the player's games in a new message. For a try at a puzzle that is over, it is the next try.
func (s *Service) Resume(ctx context.Context, input Input, id match.GameID) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{Game: id}, func(ses *session) (report.Outcome, error) {
		m, err := ses.game(ctx, id)
		if err == nil && m.Mode == match.ModePuzzle {
			m, err = ses.puzzleTry(ctx, m.Day())
		}
		if err != nil {
			return report.Outcome{}, err
		}
		return ses.open(m, ses.newView(ses.private(staysPrivate(m)))), nil
	})
}

// TypeMoves plays typed moves on the player's current game and shows it in a new message.
// A player without any game gets one.
func (s *Service) TypeMoves(ctx context.Context, input Input, directions []engine.Direction) (report.Outcome, error) {
	outcome, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		m, err := ses.current(ctx)
		if len(ses.Player.Games) == 0 {
			m, err = ses.soloGame(ctx, match.DefaultSize)
		}
		if err != nil {
			return report.Outcome{}, err
		}
		ses.Player.Current = m.ID
		m.Live = ses.newView(ses.private(staysPrivate(m)))
		outcome, err := ses.move(m, directions)
		outcome.Effect = report.Typed
		return outcome, err
	})
	return s.withRank(ctx, outcome, err)
}

// AddReactionBoard ties a posted message to its game, so that reactions on it become moves.
func (s *Service) AddReactionBoard(ctx context.Context, input Input, board match.ReactionBoard) error {
	_, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		if !ses.Player.HasGame(board.Game) {
			return struct{}{}, ErrNotFound
		}
		ses.Player.AddReactionBoard(board)
		return struct{}{}, nil
	})
	return err
}

// RemoveReactionBoard undoes [Service.AddReactionBoard].
func (s *Service) RemoveReactionBoard(ctx context.Context, input Input, message match.MessageID) error {
	_, err := update(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		if ses.Player.ReactionBoard(message) == nil {
			return struct{}{}, ErrNotABoard
		}
		ses.Player.RemoveReactionBoard(message)
		return struct{}{}, nil
	})
	return err
}
