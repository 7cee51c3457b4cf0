package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/render"
)

// wednesday is the puzzle of the rig's first day, 6 January 2027.
var wednesday = puzzle.Numbered(367)

func solve(p simtest.Player, m simulator.Message, of puzzle.Puzzle) simulator.Message {
	for _, direction := range of.Solution() {
		m = p.Click(m, render.Arrow(direction)).Reply()
	}
	return m
}

func spelled(moves []engine.Direction) (text string) {
	for _, move := range moves {
		text += " " + move.String()
	}
	return strings.TrimSpace(text)
}

// stray is the arrow of a move that is legal and does not begin the solution.
func stray(of puzzle.Puzzle) string {
	for _, direction := range engine.Directions() {
		if of.Board.CanMove(direction) && direction != of.Solution()[0] {
			return render.Arrow(direction)
		}
	}
	return ""
}

// miss uses up a try's moves.
func (r *rig) miss(p simtest.Player, m simulator.Message, of puzzle.Puzzle) simulator.Message {
	r.t.Helper()
	return r.step(p, p.Click(m, stray(of)).Reply(), of.Moves-1)
}

// fail uses up every try at the puzzle of the rig's first day.
func (r *rig) fail(p simtest.Player) simulator.Message {
	r.t.Helper()
	board := r.miss(p, p.Run("/2048 puzzle").Reply(), wednesday)
	for range match.PuzzleTries - 1 {
		board = r.miss(p, p.Click(board, "Try again").Reply(), wednesday)
	}
	return board
}

// lastRow names the buttons under a board's arrows.
func lastRow(m simulator.Message) string {
	return buttons(simulator.Message{Rows: m.Rows[len(m.Rows)-1:]})
}

func (r *rig) solvedAndStreak(p simtest.Player, solved, streak int) {
	r.t.Helper()
	snap := r.snapshot(p)
	calendar, puzzles := &snap.Server.Calendar, &snap.Player.Puzzles
	today := calendar.Day(r.Now())
	expect.Equal(r.t, "puzzles solved", puzzles.Solved, solved)
	expect.Equal(r.t, "streak", calendar.SkipShortDays(puzzles.Streak, today).Current(today), streak)
}

func (r *rig) tally(p simtest.Player, number int) match.PuzzleTally {
	r.t.Helper()
	return expect.Must(r.store.ServerState(r.t.Context(), playerIDOf(p).Scope, r.Now()))(r.t).Puzzles[match.PuzzleDay(number)]
}

const restart = "Restart (uses a try)"

func TestAPuzzleIsSolvedAndShared(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("Ada"), r.Player("Bob")
	task := fmt.Sprintf("Make %d in %d moves", wednesday.Goal.Value(), wednesday.Moves)
	board := r.whispers(ada.Run("/2048 puzzle"), "Puzzle #367", fmt.Sprint("Make ", wednesday.Goal.Value()), "no new tiles")
	expect.Equal(t, "position", r.shown(board), wednesday.Board)
	expect.Equal(t, "buttons", lastRow(board), restart)
	expect.Equal(t, "position in a DM", r.shown(bob.InDM().Run("/2048 puzzle").Reply()), wednesday.Board)

	board = r.miss(ada, board, wednesday)
	r.says(board, "Out of moves", "🟥⬜⬜")
	board = solve(ada, ada.Click(board, "Try again").Reply(), wednesday)
	r.says(board, "Solved", "🟥🟩⬜")
	want := wednesday.Board
	for _, direction := range wednesday.Solution() {
		want, _, _ = want.Move(direction)
	}
	expect.Equal(t, "the board, with no new tile", r.shown(board), want)

	shared := ada.Click(board, "Share").Reply()
	r.says(shared, task, "🟥🟩⬜", "Ada", "Row 1: ", "Row 4: ")
	r.omits(shared, left, up, down, right)
	expect.Equal(t, "shared in private", shared.Private(), false)
	expect.Equal(t, "shared position", r.shown(shared), wednesday.Board)
	r.whispers(bob.Click(shared, "Solve"), "Puzzle #367", "⬜⬜⬜")
	reopened := r.whispers(ada.Run("/2048 puzzle"), "Solved", "🟥🟩⬜")
	expect.Equal(t, "the board when reopened", r.shown(reopened), want)
	r.solvedAndStreak(ada, 1, 1)
}

func TestNothingGivesAFourthTryAtAPuzzle(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	first := ada.Run("/2048 puzzle").Reply()
	r.says(ada.Click(first, restart).Reply(), "⬜⬜⬜") // before a move it is free
	first = ada.Click(first, stray(wednesday)).Reply()

	second := ada.Run("/2048 puzzle").Reply()
	expect.Equal(t, "a second window's position", r.shown(second), r.shown(first))
	r.restart()
	retry := second.Rows[len(second.Rows)-1].Components[0].CustomID
	second = ada.Click(second, restart).Reply()
	r.says(second, "🟥⬜⬜")
	r.says(ada.ForceClick(second, retry).Reply(), "🟥⬜⬜") // the other half of a double click
	second = ada.Click(r.miss(ada, second, wednesday), "Try again").Reply()
	second = ada.Click(second, stray(wednesday)).Reply()
	r.omits(ada.Click(first, r.legal(first)).Reply(), "Solution") // the last try is still under way

	// The last try is left, and pushed out by tries at other puzzles.
	for number := 1; number <= match.ModePuzzle.Policy().Kept; number++ {
		ada.Click(ada.Run(fmt.Sprint("/2048 puzzle number:", number)).Reply(), stray(puzzle.Numbered(number))).Reply()
	}
	r.whispers(ada.Click(second, left), "game is gone")
	r.says(ada.Run("/2048 puzzle").Reply(), "🟥🟥🟥", "Solution: "+render.Arrow(wednesday.Solution()[0]))
}

func TestOpeningOtherPuzzlesSpendsNoTry(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	begun := ada.Click(ada.Run("/2048 puzzle").Reply(), stray(wednesday)).Reply()
	for number := 1; number <= 10; number++ {
		ada.Run(fmt.Sprint("/2048 puzzle number:", number)).Reply()
	}
	expect.Equal(t, "position", r.shown(r.whispers(ada.Run("/2048 puzzle"), "⬜⬜⬜")), r.shown(begun))
}

func TestRestartAsksBeforeItEndsTheLastTry(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	board := ada.Run("/2048 puzzle").Reply()
	for range match.PuzzleTries {
		board = ada.Click(ada.Click(board, stray(wednesday)).Reply(), restart).Reply()
	}
	r.says(board, "last try", "🟥🟥⬜")
	expect.Equal(t, "answers", lastRow(board), "Keep playing Give up")
	board = ada.Click(board, "Keep playing").Reply()
	r.says(board, "try 3 of 3")
	r.says(ada.Click(ada.Click(board, restart).Reply(), "Give up").Reply(), "🟥🟥🟥", "Solution")
}

func TestAPlayerWhoFailedStepsThroughTheSolution(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	failed := r.fail(ada)
	reopened := r.whispers(ada.Run("/2048 puzzle"), "Out of tries")
	expect.Equal(t, "the board when reopened", r.shown(reopened), r.shown(failed))

	step, want := ada.Click(reopened, "Step through").Reply(), wednesday.Board
	for _, direction := range wednesday.Solution() {
		expect.Equal(t, "position", r.shown(step), want)
		step = ada.Click(step, "Next").Reply()
		want, _, _ = want.Move(direction)
	}
	expect.Equal(t, "top tile at the end", r.shown(step).Top(), wednesday.Goal)
	expect.Equal(t, "top tile a step back", r.shown(ada.Click(step, "Previous").Reply()).Top(), wednesday.Goal-1)
	r.solvedAndStreak(ada, 0, 0)
}

func TestAPuzzleSaysWhenTheNextComes(t *testing.T) {
	r := startRig(t)
	ada := r.Admin("Ada")
	ada.Run("/2048-admin results timezone:America/Los_Angeles").Reply()
	r.Advance(38 * time.Hour) // Friday 02:00 in UTC, and Thursday evening there
	for _, c := range []struct {
		p      simtest.Player
		number int
		next   time.Time
	}{
		{ada, 368, time.Date(2027, time.January, 8, 8, 0, 0, 0, time.UTC)},
		{ada.InDM(), 369, time.Date(2027, time.January, 9, 0, 0, 0, 0, time.UTC)},
	} {
		next := fmt.Sprintf("<t:%d:R>", c.next.Unix())
		r.says(solve(c.p, c.p.Run("/2048 puzzle").Reply(), puzzle.Numbered(c.number)), "Solved", next)
		r.says(c.p.Run("/2048 puzzle").Reply(), fmt.Sprint("#", c.number), next)
		r.says(c.p.Run(fmt.Sprint("/2048 puzzle number:", c.number+1)).Reply(), next)
	}
}

func TestAPuzzleBegunBeforeMidnightCountsForItsDay(t *testing.T) {
	for name, order := range map[string][]int{"finished first": {370, 371}, "finished after the next": {371, 370}} {
		t.Run(name, func(t *testing.T) {
			r := startRig(t)
			ada, bob := r.Player("Ada"), r.Player("Bob")
			play := func(p simtest.Player, number int) {
				p.Run(fmt.Sprint("/2048 puzzle number:", number)).Reply()
				r.says(p.Run("/2048 move moves:"+spelled(puzzle.Numbered(number).Solution())).Reply(), "Solved")
			}
			for number := 367; number < 370; number++ {
				play(ada, number)
				r.Advance(24 * time.Hour)
			}
			r.Advance(12*time.Hour - 2*time.Minute)
			board := ada.Run("/2048 puzzle").Reply()
			r.Advance(3 * time.Minute)
			r.miss(ada, board, puzzle.Numbered(370))
			for _, number := range order {
				play(ada, number)
			}
			play(bob, 370) // who came too late
			r.solvedAndStreak(ada, 5, 5)
			r.solvedAndStreak(bob, 1, 0)
			for _, number := range order {
				expect.Equal(t, "tally", r.tally(ada, number), match.PuzzleTally{Tried: 1, Solved: 1})
			}
		})
	}
}

func TestForgetGivesNoFreshTriesAtTodaysPuzzle(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	ada.Click(ada.Run("/2048 forget").Reply(), "Delete").Reply()
	r.whispers(ada.Run("/2048 puzzle"), "already had today's puzzle", "<t:")

	r.Advance(13 * time.Hour)
	solve(ada, ada.Run("/2048 puzzle number:367").Reply(), wednesday)
	expect.Equal(t, "tally", r.tally(ada, 367), match.PuzzleTally{Tried: 1, Solved: 1})
	r.whispers(ada.Run("/2048 puzzle"), "Puzzle #368", "⬜⬜⬜")
}

func TestABlockedMoveIsFreeInAPuzzle(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	for number := 1; number <= wednesday.Number; number++ {
		for _, direction := range engine.Directions() {
			if of := puzzle.Numbered(number); !of.Board.CanMove(direction) {
				board := ada.Click(ada.Run(fmt.Sprint("/2048 puzzle number:", number)).Reply(), render.Arrow(direction)).Reply()
				r.says(board, "no move used")
				r.says(solve(ada, board, of), "🟩⬜⬜")
				return
			}
		}
	}
	t.Fatal("no puzzle begins with a blocked direction")
}

func TestEarlierPuzzlesKeepNoStreakAndLaterOnesAreRefused(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	r.whispers(ada.Run("/2048 puzzle number:368"), "isn't out yet", "#367")
	solve(ada, ada.Run("/2048 puzzle number:366").Reply(), puzzle.Numbered(366))
	r.solvedAndStreak(ada, 1, 0)

	today := solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	r.whispers(ada.Click(today, "Another"), "Puzzle #365")
	r.Advance(24 * time.Hour)
	solve(ada, ada.Run("/2048 puzzle").Reply(), puzzle.Numbered(368))
	r.solvedAndStreak(ada, 3, 2)
}

func TestAShortDayBreaksNoPuzzleStreak(t *testing.T) {
	r := startRig(t)
	ada := r.Admin("Ada")
	r.Advance(11 * time.Hour) // she plays at 23:00 UTC
	solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	ada.Run("/2048-admin results timezone:Tokyo").Reply() // so Thursday ends at 15:00 UTC
	r.Advance(24 * time.Hour)
	r.solvedAndStreak(ada, 1, 1)
	solve(ada, ada.Run("/2048 puzzle").Reply(), puzzle.Numbered(wednesday.Number+2))
	r.solvedAndStreak(ada, 2, 2)
}

func TestAPuzzleLeavesThePlayersOwnGamesAlone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	ada.Run("/2048 play size:3").Reply()
	r.finish(ada)
	own := r.score(ada, 5, 100)
	typed := func(of puzzle.Puzzle) string {
		return "/2048 move moves:" + spelled(of.Solution())
	}
	for number := 1; number <= match.KeptGames+2; number++ {
		ada.Run(fmt.Sprint("/2048 puzzle number:", number)).Reply()
		r.says(ada.Run(typed(puzzle.Numbered(number))).Reply(), "Solved")
	}

	// Moves typed after a miss use no try, and the next is on offer.
	r.miss(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	r.whispers(ada.Click(r.whispers(ada.Run(typed(wednesday)), "Your try at **Puzzle #367** is over"), "Puzzle #367"), "try 2 of 3")
	r.whispers(ada.Run(typed(wednesday)), "🟥🟩⬜")

	r.says(ada.Run("/2048 replay").Reply(), "3×3")
	expect.Equal(t, "their own game", r.shown(ada.Run("/2048 play").Reply()), r.shown(own))
	if kept := len(r.snapshot(ada).Player.Games); kept > 2+match.ModePuzzle.Policy().Kept {
		t.Errorf("%d games are kept", kept)
	}
}
