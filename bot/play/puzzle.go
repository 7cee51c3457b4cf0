package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/report"
	"twenty48/storage"
)

// TodaysPuzzle asks for the puzzle of the server's date, or outside servers of the date in UTC.
const TodaysPuzzle = 0

// Refusals about puzzles.
var (
	ErrNoPuzzleLeft = errors.New("every earlier puzzle is solved or failed")
	ErrPuzzleOpen   = errors.New("the puzzle is neither solved nor failed")
)

// NoSuchPuzzleError refuses a puzzle whose day has not come.
type NoSuchPuzzleError struct{ Latest int }

func (*NoSuchPuzzleError) Error() string { return "no such puzzle yet" }

func (ses *session) todaysPuzzle() int { return match.PuzzleNumber(ses.Server.Calendar.Day(ses.now)) }

// Puzzle begins or resumes the player's try at a puzzle, in a private message. If they have solved it
// or have no try left, the outcome's game is finished.
func (s *Service) Puzzle(ctx context.Context, input Input, number int) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		if number == TodaysPuzzle {
			return ses.openPuzzle(ctx, ses.todaysPuzzle())
		}
		return ses.openPuzzle(ctx, number)
	})
}

// AnotherPuzzle is [Service.Puzzle] for an earlier one that the player can still solve.
func (s *Service) AnotherPuzzle(ctx context.Context, input Input, from int) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Outcome, error) {
		number, found := ses.Player.Puzzles.Another(from, ses.todaysPuzzle())
		if !found {
			return report.Outcome{}, ErrNoPuzzleLeft
		}
		return ses.openPuzzle(ctx, number)
	})
}

func (ses *session) openPuzzle(ctx context.Context, number int) (report.Outcome, error) {
	if today := ses.todaysPuzzle(); number < 1 || number > today {
		return report.Outcome{}, &NoSuchPuzzleError{Latest: today}
	}
	m, err := ses.puzzleTry(ctx, number)
	if err != nil {
		return report.Outcome{}, err
	}
	return ses.open(m, ses.newView(true)), nil
}

// puzzleTry finds the try at a puzzle that is under way, or deals the next. If there can be none, it
// returns a finished game at the puzzle's position, which only serves to show the result.
func (ses *session) puzzleTry(ctx context.Context, number int) (*match.Match, error) {
	day, mark := match.PuzzleDay(number), ses.Player.Puzzles.Mark(number)
	for _, game := range slices.Backward(ses.Player.Games) {
		if game.Mode != match.ModePuzzle || game.Finished {
			continue
		}
		if m, err := ses.game(ctx, game.ID); err != nil || m.Day() == day {
			return m, err
		}
	}
	position := puzzle.Numbered(number)
	game, err := engine.NewGameFrom(ses.seed, position.Board)
	if err != nil {
		return nil, err
	}
	m := ses.begin(match.GameID(ses.input.ID), match.ModePuzzle, game, time.Time{})
	m.LocalDay, m.Cap = day, position.Moves
	if mark.Result == match.Unsolved && mark.Tries == match.PuzzleTries { // the last try was left, and is no longer kept
		mark.Result = match.Failed
		ses.Player.Puzzles.SetMark(number, mark)
	}
	if mark.Result != match.Unsolved {
		m.Abandoned, ses.dealt = true, nil
	}
	return m, nil
}

// RetryPuzzle ends a try that has had a move, and puts the next in its message.
func (s *Service) RetryPuzzle(ctx context.Context, input Input, board Board) (report.Outcome, error) {
	return update(ctx, s, input, storage.Prefetch{Game: board.Game}, func(ses *session) (report.Outcome, error) {
		old, err := ses.game(ctx, board.Game)
		switch {
		case err != nil:
			return report.Outcome{}, err
		case old.Mode != match.ModePuzzle:
			return report.Outcome{}, ErrNotInThisMode
		case movedOn(old, board.View):
			return ses.outcome(old, board.View, report.MovedOn), nil
		case !old.Finished() && (old.Game.Moves == 0 || old.Live.ID != board.View.ID):
			return ses.open(old, board.View), nil // an older message may show an older position
		}
		old.Abandoned = old.Abandoned || !old.Finished()
		ses.Put(old, nil)
		next, err := ses.puzzleTry(ctx, match.PuzzleNumber(old.Day()))
		switch {
		case err != nil:
			return report.Outcome{}, err
		case next.Finished():
			return ses.outcome(old, board.View, report.Shown), nil
		}
		old.Live, old.Next = board.View, next.ID
		ses.Put(old, nil)
		return ses.open(next, board.View), nil
	})
}

// PuzzleReport reads how a puzzle went, to be posted where the input was made.
func (s *Service) PuzzleReport(ctx context.Context, input Input, number int) (report.Puzzle, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (report.Puzzle, error) {
		puzzles := &ses.Player.Puzzles
		result := report.Puzzle{
			PuzzleMark: puzzles.Mark(number), Number: number, Name: ses.Player.Name, Streak: puzzles.Streak.On(match.PuzzleDay(number)),
		}
		switch {
		case result.Result == match.Unsolved:
			return result, ErrPuzzleOpen
		case ses.blocked():
			return result, match.ErrBlocked
		case !ses.mayPost():
			return result, &ChannelError{Allowed: ses.Server.Channels}
		}
		return result, nil
	})
}

// scheduleForTally schedules the day's post when a player first tries the day's puzzle.
func (ses *session) scheduleForTally(before, after *match.Match) {
	if !ses.Server.Results.On() {
		return
	}
	if today := ses.Server.Calendar.Day(ses.now); ses.Player.Puzzles.TallyOf(today, before, after).Tried > 0 {
		ses.due = match.Earliest(ses.due, ses.Server.Calendar.Start(today+1))
	}
}
