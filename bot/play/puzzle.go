package play

import (
	"cmp"
	"context"
	"errors"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/report"
	"twenty48/storage"
)

// ErrPuzzleOpen refuses to share a puzzle, or to show its solution, while the player can still solve it.
var ErrPuzzleOpen = errors.New("the puzzle is neither solved nor failed")

// NoPuzzleError says why there is no puzzle to open, and when the next comes.
type NoPuzzleError struct{ report.NoPuzzle }

func (*NoPuzzleError) Error() string { return "no puzzle to open" }

func (ses *session) noPuzzle(why report.NoPuzzleReason) error {
	return &NoPuzzleError{report.NoPuzzle{Why: why, Today: ses.todaysPuzzle(), Next: ses.nextPuzzle()}}
}

func (ses *session) nextPuzzle() time.Time {
	return ses.Server.Calendar.Start(ses.Server.Calendar.Day(ses.now) + 1)
}

func (ses *session) todaysPuzzle() int { return match.PuzzleNumber(ses.Server.Calendar.Day(ses.now)) }

// Puzzle begins or resumes the player's try at a puzzle, in a private message. Number 0 is today's.
// If they have solved it or have no try left, the outcome's game is finished.
func (s *Service) Puzzle(ctx context.Context, input Input, number int) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		return ses.openPuzzle(ctx, cmp.Or(number, ses.todaysPuzzle()))
	})
}

// AnotherPuzzle is [Service.Puzzle] for an earlier one that the player can still solve.
func (s *Service) AnotherPuzzle(ctx context.Context, input Input, from int) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		number, found := ses.Player.Puzzles.Another(from, ses.todaysPuzzle())
		if !found {
			return report.Outcome{}, ses.noPuzzle(report.NoneLeft)
		}
		return ses.openPuzzle(ctx, number)
	})
}

func (ses *session) openPuzzle(ctx context.Context, number int) (report.Outcome, error) {
	if number < 1 || number > ses.todaysPuzzle() {
		return report.Outcome{}, ses.noPuzzle(report.NotOutYet)
	}
	m, err := ses.puzzleTry(ctx, match.PuzzleDay(number))
	if err != nil {
		return report.Outcome{}, err
	}
	return ses.open(m, ses.newView(true)), nil
}

// puzzleTry finds the try at a day's puzzle that is under way, or deals the next. If there can be
// none, it returns the try that ended the puzzle, or a stand-in once that is no longer kept.
func (ses *session) puzzleTry(ctx context.Context, day match.Day) (*match.Match, error) {
	of := puzzle.Numbered(match.PuzzleNumber(day))
	mark := ses.Player.Puzzles.Mark(of.Number)
	tries, err := ses.games(ctx, func(game match.Summary) bool { return game.Mode == match.ModePuzzle })
	if err != nil {
		return nil, err
	}
	for _, m := range tries {
		if m.Day() == day && (!m.Finished() || mark.Result != match.Unsolved) {
			return &m, nil
		}
	}
	game, err := engine.NewGameFrom(ses.seed, of.Board)
	if err != nil {
		return nil, err
	}
	m := ses.begin(match.GameID(ses.input.ID), match.ModePuzzle, game, time.Time{})
	m.LocalDay, m.Cap = day, of.Moves
	switch {
	case mark.Result == match.Solved:
		_, err = m.Play(of.Solution())
	case mark.Tries == match.PuzzleTries: // failed, or the last try was left and is no longer kept
		ses.Player.Puzzles.SetMark(of.Number, match.PuzzleMark{Tries: mark.Tries, Result: match.Failed})
		m.Abandoned = true
	default:
		return m, ses.enterPuzzle(ctx, day)
	}
	ses.dealt = nil // a stand-in is not stored
	return m, err
}

// enterPuzzle marks that the player has opened a server's puzzle on its day. The mark outlives a
// forget, which thus gives no fresh tries and no second place in the tally.
func (ses *session) enterPuzzle(ctx context.Context, day match.Day) error {
	if !ses.PlayerID.Scope.IsServer() || day != ses.Server.Calendar.Day(ses.now) || ses.Player.Puzzles.OpenedOn(day) {
		return nil
	}
	err := ses.MarkTry(ctx, &match.Contest{Mode: match.ModePuzzle, Day: day, Closes: ses.nextPuzzle()})
	if errors.Is(err, storage.ErrTryTaken) {
		return ses.noPuzzle(report.Forgotten)
	}
	return err
}

// RetryPuzzle ends a try that has had a move, and puts the next in its message. It asks before it ends the last.
func (s *Service) RetryPuzzle(ctx context.Context, input Input, board Board, confirmed bool) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{Game: board.Game}, func(ses *session) (report.Outcome, error) {
		old, err := ses.game(ctx, board.Game)
		switch {
		case err != nil:
			return report.Outcome{}, err
		case old.Mode != match.ModePuzzle:
			return report.Outcome{}, ErrNotInThisMode
		case old.Finished() && !movedOn(old, board.View):
			return ses.nextTry(ctx, old, board.View)
		}
		return ses.press(ctx, board, func(ses *session, m *match.Match) (report.Outcome, error) {
			switch {
			case m.Game.Moves == 0:
				return ses.outcome(m, board.View, report.Shown), nil
			case !confirmed && ses.Player.Puzzles.Mark(match.PuzzleNumber(m.Day())).Tries == match.PuzzleTries:
				return ses.outcome(m, board.View, report.AsksNew), nil
			}
			m.Abandoned = true
			ses.Put(m, nil)
			return ses.nextTry(ctx, m, board.View)
		})
	})
}

// nextTry puts the try after a finished one in its message.
func (ses *session) nextTry(ctx context.Context, old *match.Match, view match.View) (report.Outcome, error) {
	next, err := ses.puzzleTry(ctx, old.Day())
	if err != nil {
		return report.Outcome{}, err
	}
	if !next.Finished() {
		old.Live, old.Next = view, next.ID
		ses.Put(old, nil)
	}
	return ses.open(next, view), nil
}

func (ses *session) puzzleReport(number int) report.Puzzle {
	puzzles := &ses.Player.Puzzles
	return report.Puzzle{
		PuzzleMark: puzzles.Mark(number), Number: number, Streak: puzzles.Streak.On(match.PuzzleDay(number)),
		Next: ses.nextPuzzle(), Name: ses.Player.Name, Theme: ses.Settings.Theme,
	}
}

// PuzzleReport reads how a solved or failed puzzle went. If the result is to be shared, the player
// must not be blocked, and the place must allow public posts.
func (s *Service) PuzzleReport(ctx context.Context, input Input, number int, toShare bool) (report.Puzzle, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Puzzle, error) {
		result := ses.puzzleReport(number)
		switch {
		case result.Result == match.Unsolved:
			return result, ErrPuzzleOpen
		case toShare:
			return result, ses.checkShare()
		}
		return result, nil
	})
}
