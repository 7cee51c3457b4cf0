package play

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

// Tap is an arrow that was added to a message or removed from it.
type Tap struct {
	Message   match.MessageID
	Direction engine.Direction
	Added     bool
	// Alternates is set if the caller knows that it is no repeat of the arrow's last event,
	// which may never have reached the store.
	Alternates bool
	// Sight, if set, tells what the player saw. It is asked only once the tap is known to be a press.
	Sight func() Sight
	// Echoes, if set, reports whether the tap is among the player's recent inputs under another id.
	Echoes func(recent []match.InputID) bool
}

// Tap slides the tiles. Unless the message is a board of this player, it fails with [ErrNotABoard].
func (s *Service) Tap(ctx context.Context, input Input, tap Tap) (match.Outcome, error) {
	return s.updateQuickly(ctx, input, 0, func(ses *session) (match.Outcome, error) {
		bound := ses.Player.ReactionBoard(tap.Message)
		switch {
		case bound == nil:
			return match.Outcome{}, ErrNotABoard
		case tap.Echoes != nil && tap.Echoes(ses.Player.Inputs):
			return match.Outcome{}, ErrRepeated
		case !bound.Toggle(tap.Direction, tap.Added, ses.now) && !tap.Alternates:
			return match.Outcome{}, ErrRepeated
		}
		board := ses.reactionBoard(bound)
		if tap.Sight != nil {
			board.Sight = tap.Sight()
		}
		outcome, err := ses.press(ctx, board, slide(tap.Direction))
		if err == nil && outcome.View.ID != board.View.ID {
			return match.Outcome{}, ErrNotABoard // the game has gone on in private, and a tap cannot be answered
		}
		return outcome, err
	})
}

// ShowReactionBoard is [Service.Show] for a message that takes reactions.
func (s *Service) ShowReactionBoard(ctx context.Context, seat match.Seat, message match.MessageID) (match.Outcome, error) {
	return read(ctx, s, Input{Seat: seat}, storage.Prefetch{}, func(ses *session) (match.Outcome, error) {
		bound := ses.Player.ReactionBoard(message)
		if bound == nil {
			return match.Outcome{}, ErrGone
		}
		return s.show(ctx, ses, ses.reactionBoard(bound))
	})
}

// reactionBoard also gives the session its locale, which no reaction tells.
func (ses *session) reactionBoard(bound *match.ReactionBoard) Board {
	ses.input.Locale = bound.Locale
	return Board{Game: bound.Game, View: match.View{ID: bound.View, Controls: match.Reactions}}
}
