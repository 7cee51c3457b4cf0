package play

import (
	"context"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
)

// Board is a game as one message shows it.
type Board struct {
	Game      match.GameID
	View      match.View
	Displayed Displayed
}

type action func(*session, *match.Match) (report.Outcome, error)

func (s *Service) press(ctx context.Context, input Input, board Board, withLog bool, act action) (report.Outcome, error) {
	outcome, err := update(ctx, s, input, storage.Prefetch{Game: board.Game, Log: withLog}, func(ses *session) (report.Outcome, error) {
		return ses.press(ctx, board, act)
	})
	return s.withRank(ctx, outcome, err)
}

// press acts only on the live message of an unfinished game. An older message may show an old
// position, so its first press only redraws it and makes it the live one.
func (ses *session) press(ctx context.Context, board Board, act action) (report.Outcome, error) {
	m, err := ses.game(ctx, board.Game)
	if err != nil {
		return report.Outcome{}, err
	}
	ses.Player.Current = m.ID
	switch {
	case movedOn(m, board.View):
		ses.Player.Current = m.Next
		return ses.outcome(m, board.View, report.MovedOn), nil
	case m.Finished() || m.Live.ID != board.View.ID:
		return ses.open(m, ses.returnTo(m, board.View)), nil
	case board.Displayed.outdated(m, ses.now):
		return ses.outcome(m, board.View, report.Resumed), nil
	}
	m.Live = board.View
	return act(ses, m)
}

func movedOn(m *match.Match, view match.View) bool { return m.Next != 0 && m.Live.ID == view.ID }

// Move slides the tiles.
func (s *Service) Move(ctx context.Context, input Input, board Board, direction engine.Direction) (report.Outcome, error) {
	return s.updateCached(ctx, input, board.Game, func(ses *session) (report.Outcome, error) {
		return ses.press(ctx, board, slide(direction))
	})
}

func slide(direction engine.Direction) action {
	return func(ses *session, m *match.Match) (report.Outcome, error) {
		return ses.move(m, []engine.Direction{direction})
	}
}

// FastForward plays a run of routine moves in one commit.
func (s *Service) FastForward(ctx context.Context, input Input, board Board) (report.Outcome, error) {
	return s.press(ctx, input, board, false, func(ses *session, m *match.Match) (report.Outcome, error) {
		if !m.Mode.Policy().Aids {
			return report.Outcome{}, ErrNotInThisMode
		}
		outcome, err := ses.move(m, m.Game.Forward())
		outcome.Effect = report.Forwarded
		return outcome, err
	})
}

// Undo takes back a move. In a ranked game it asks first, since it freezes the score.
func (s *Service) Undo(ctx context.Context, input Input, board Board, confirmed bool) (report.Outcome, error) {
	return s.press(ctx, input, board, true, func(ses *session, m *match.Match) (report.Outcome, error) {
		switch {
		case !m.Mode.Policy().Aids:
			return report.Outcome{}, ErrNotInThisMode
		case m.Game.Moves == 0:
			return ses.outcome(m, board.View, report.NothingToUndo), nil
		case m.Status == match.Ranked && !confirmed:
			return ses.outcome(m, board.View, report.AsksUndo), nil
		}
		log, err := ses.Log(ctx, m)
		if err != nil {
			return report.Outcome{}, err
		}
		undone, err := m.Undo(log)
		if err != nil {
			return report.Outcome{}, err
		}
		ses.Put(m, undone)
		return ses.outcome(m, board.View, report.Undone), nil
	})
}

// Restart puts a new game of the same size in the message. It asks first while the old one is
// unfinished. If the player has since begun another game of that size, that one is resumed.
// Where the next game must be private and the message is not, it gets a message of its own.
func (s *Service) Restart(ctx context.Context, input Input, board Board, confirmed bool) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{Game: board.Game}, func(ses *session) (report.Outcome, error) {
		old, err := ses.game(ctx, board.Game)
		if err != nil {
			return report.Outcome{}, err
		}
		if old.Mode != match.ModeSolo {
			return report.Outcome{}, ErrNotInThisMode
		}
		// A question left open on an older message was asked about an older position.
		if !old.Finished() && (!confirmed || old.Live.ID != board.View.ID) {
			outcome := ses.open(old, ses.returnTo(old, board.View))
			outcome.Effect = report.AsksNew
			return outcome, nil
		}
		return ses.restart(ctx, old, board.View)
	})
}

func (ses *session) restart(ctx context.Context, old *match.Match, pressed match.View) (report.Outcome, error) {
	old.Abandoned = old.Abandoned || !old.Finished()
	ses.Put(old, nil)
	next, err := ses.soloGame(ctx, old.Size())
	if err != nil {
		return report.Outcome{}, err
	}
	if nowPrivate(old, pressed) || !pressed.Private && ses.private(staysPrivate(next)) {
		return ses.open(next, ses.newView(true)), nil
	}
	old.Live, old.Next = pressed, next.ID
	ses.Put(old, nil)
	ses.Player.SetReactionGame(pressed.ID, next.ID)
	return ses.open(next, pressed), nil
}
