package play

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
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
	// Displayed, if set, tells what the player saw. It is asked only once the tap is known to be a press.
	Displayed func() Displayed
	// IsDuplicate, if set, reports whether the tap is among the player's recent inputs under another id.
	IsDuplicate func(recent []match.InputID) bool
}

// Tap slides the tiles. Unless the message is a board of this player, it fails with [ErrNotABoard].
func (s *Service) Tap(ctx context.Context, input Input, tap Tap) (report.Outcome, error) {
	return s.updateCached(ctx, input, 0, func(ses *session) (report.Outcome, error) {
		bound := ses.Player.ReactionBoard(tap.Message)
		switch {
		case bound == nil:
			return report.Outcome{}, ErrNotABoard
		case tap.IsDuplicate != nil && tap.IsDuplicate(ses.Player.Inputs):
			return report.Outcome{}, ErrRepeated
		case !bound.Toggle(tap.Direction, tap.Added, ses.now) && !tap.Alternates:
			return report.Outcome{}, ErrRepeated
		}
		board := ses.reactionBoard(bound)
		if tap.Displayed != nil {
			board.Displayed = tap.Displayed()
		}
		outcome, err := ses.press(ctx, board, slide(tap.Direction))
		if err == nil && outcome.View.ID != board.View.ID {
			return report.Outcome{}, ErrNotABoard // the game has gone on in private, and a tap cannot be answered
		}
		return outcome, err
	})
}

// ShowReactionBoard is [Service.Show] for a message that takes reactions.
func (s *Service) ShowReactionBoard(ctx context.Context, playerID match.PlayerID, message match.MessageID) (report.Outcome, error) {
	return read(ctx, s, Input{PlayerID: playerID}, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		bound := ses.Player.ReactionBoard(message)
		if bound == nil {
			return report.Outcome{}, ErrNotFound
		}
		return s.show(ctx, ses, ses.reactionBoard(bound))
	})
}

// reactionBoard also gives the session its locale, which no reaction tells.
func (ses *session) reactionBoard(bound *match.ReactionBoard) Board {
	ses.input.Locale = bound.Locale
	return Board{Game: bound.Game, View: match.View{ID: bound.View, Controls: match.Reactions}}
}
