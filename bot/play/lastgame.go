package play

import (
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
)

// wanted is what a game must be for a command to pick it.
type wanted struct {
	size       int // or [match.AllSizes]
	reviewable bool
	none       error // if there is no such game
}

// lastFinished loads the newest finished game that is wanted and may be shown, and notes why no newer
// one would do. With no such game it tells of an open duel, or else makes do with a trivial one.
func (s *Service) lastFinished(ctx context.Context, ses *session, want wanted) (report.Recording, error) {
	var passed report.PassedOver
	var lastResort report.Recording
	for _, game := range slices.Backward(ses.Player.Games) {
		switch {
		case !ses.Server.Past(game, ses.now) || game.Moves == 0:
		case game.Mode.Policy().Scratch:
			passed.Scratch = passed.Scratch || game.Mode == match.ModeSandbox // nobody takes a puzzle or a turn for their last game
		case want.size != match.AllSizes && game.Size != want.size:
			passed.OtherSize = true
		case want.reviewable && !solver.CanReview(game.Size):
			passed.Unreviewable = true
		default:
			recording, err := s.recording(ctx, ses, game.ID)
			recording.Choice = report.Choice{By: report.ByRecency, PassedOver: passed}
			switch _, secret := errors.AsType[*SealedError](err); {
			case secret:
				passed.OpenDuel, want.none = true, err
			case err != nil || !recording.Match.Trivial() || game.Mode == match.ModeEvent: // an admin may cut a game short
				return recording, err
			case !passed.Trivial:
				passed.Trivial, lastResort = true, recording
			}
		}
	}
	if passed.Trivial && !passed.OpenDuel {
		return lastResort, nil
	}
	return report.Recording{}, want.none
}
