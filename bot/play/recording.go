package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
	"twenty48/storage"
)

// LastGame loads the game last finished, for a replay.
func (s *Service) LastGame(ctx context.Context, input Input, size int) (report.Recording, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Recording, error) {
		return s.lastFinished(ctx, ses, wanted{size: size, none: ErrNoFinishedGame})
	})
}

// Game loads one of the player's games, for a replay.
func (s *Service) Game(ctx context.Context, input Input, id match.GameID) (report.Recording, error) {
	return read(ctx, s, input, storage.Prefetch{Game: id, Log: true}, func(ses *session) (report.Recording, error) {
		return s.recording(ctx, ses, id)
	})
}

// Reviewable loads a finished game for a review; id 0 means the last one that can be reviewed.
func (s *Service) Reviewable(ctx context.Context, input Input, id match.GameID) (report.Recording, error) {
	return read(ctx, s, input, storage.Prefetch{Game: id, Log: id != 0}, func(ses *session) (report.Recording, error) {
		if id == 0 {
			return s.lastFinished(ctx, ses, wanted{reviewable: true, none: ErrNotReviewable})
		}
		return s.reviewable(ctx, ses, id)
	})
}

func (s *Service) reviewable(ctx context.Context, ses *session, id match.GameID) (report.Recording, error) {
	recording, err := s.recording(ctx, ses, id)
	if m := &recording.Match; err == nil {
		if past := m.Finished() || m.PastDeadline(ses.now); !past || m.Game.Moves == 0 || !solver.CanReview(m.Size()) {
			err = ErrNotReviewable
		}
	}
	return recording, err
}

// doubleClick is how long a second press of "Try from here" counts as part of the first. It is
// generous, as a player also presses again when the board is slow to appear.
const doubleClick = 3 * time.Second

// ErrJustOpened refuses to open a position that the player has opened a moment ago. Nothing has changed.
var ErrJustOpened = errors.New("the position has just been opened")

// TryFrom opens the position before a move of a reviewed game as a sandbox game with a new seed.
func (s *Service) TryFrom(ctx context.Context, input Input, id match.GameID, move int) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{Game: id, Log: true}, func(ses *session) (report.Outcome, error) {
		recording, err := s.reviewable(ctx, ses, id)
		if err != nil {
			return report.Outcome{}, err
		}
		turns, err := recording.Match.Game.Turns(recording.Log)
		if err != nil {
			return report.Outcome{}, err
		}
		if move < 1 || move > len(turns) {
			return report.Outcome{}, ErrNotFound
		}
		game, err := engine.NewGameFrom(ses.seed, turns[move-1].Before)
		if err != nil {
			return report.Outcome{}, err
		}
		if open, ok := ses.Player.Unfinished(match.ModeSandbox, game.Board.Size()); ok {
			previous, err := ses.game(ctx, open.ID)
			if err != nil {
				return report.Outcome{}, err
			}
			if previous.Game.Opening == game.Opening && previous.Game.Actions == 0 && ses.now.Sub(previous.Started) < doubleClick {
				return report.Outcome{}, ErrJustOpened
			}
		}
		return ses.open(ses.begin(match.GameID(input.ID), match.ModeSandbox, game, time.Time{}), ses.newView(true)), nil
	})
}

// recording loads a game with its log, unless that would give away an open duel.
func (s *Service) recording(ctx context.Context, ses *session, id match.GameID) (report.Recording, error) {
	m, err := ses.game(ctx, id)
	if err != nil {
		return report.Recording{}, err
	}
	if m.Mode == match.ModeDuel && !m.PastDeadline(ses.now) {
		switch duel, err := s.Duel(ctx, m.Scope, m.ID); {
		case errors.Is(err, ErrNotFound): // it was called off
		case err != nil:
			return report.Recording{}, err
		case !duel.Closed():
			return report.Recording{}, &OpenDuelError{Until: m.Deadline}
		}
	}
	log, err := ses.Log(ctx, m)
	return report.Recording{
		LoggedMatch: match.LoggedMatch{Match: *m, Log: log},
		Name:        ses.Player.Name, Theme: ses.Settings.Theme, Private: ses.input.ForAdmin || ses.private(ses.input.Private),
	}, err
}

// wanted is what a game must be for a command to pick it.
type wanted struct {
	size       int // or [match.AllSizes]
	reviewable bool
	none       error // if there is no such game
}

// lastFinished loads the newest finished game that is wanted and may be shown, and notes why it skipped newer
// ones. If there is none it returns the [OpenDuelError] of a skipped duel, or else falls back on a trivial game.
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
			switch _, secret := errors.AsType[*OpenDuelError](err); {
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
