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

func TestAPuzzleIsSolvedAndShared(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("Ada"), r.Player("Bob")
	task := fmt.Sprintf("Make %d in %d moves", wednesday.Goal.Value(), wednesday.Moves)
	board := r.whispers(ada.Run("/2048 puzzle"), "Puzzle #367", task, "No new tiles")
	expect.Equal(t, "position", r.shown(board), wednesday.Board)
	expect.Equal(t, "buttons", buttons(board), "⬅️ ⬆️ ⬇️ ➡️ / Restart")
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
	r.says(shared, task, "🟥🟩⬜", "Ada")
	r.omits(shared, left, up, down, right)
	expect.Equal(t, "shared in private", shared.Private(), false)
	expect.Equal(t, "shared position", r.shown(shared), wednesday.Board)
	r.whispers(bob.Click(shared, "Solve"), "Puzzle #367", "⬜⬜⬜")
	r.says(ada.Run("/2048 puzzle").Reply(), "Solved")
	r.says(ada.Run("/2048 stats").Reply(), "Solved: 1 · streak: 1 day")
}

func TestNothingGivesAFourthTryAtAPuzzle(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	first := ada.Run("/2048 puzzle").Reply()
	r.says(ada.Click(first, "Restart").Reply(), "⬜⬜⬜") // before a move it is free
	first = ada.Click(first, stray(wednesday)).Reply()

	second := ada.Run("/2048 puzzle").Reply()
	expect.Equal(t, "a second window's position", r.shown(second), r.shown(first))
	r.restart()
	retry := second.Rows[1].Components[0].CustomID
	second = ada.Click(second, "Restart").Reply()
	r.says(second, "🟥⬜⬜")
	r.whispers(ada.ForceClick(second, retry), "has ended") // the other half of a double click
	second = ada.Click(r.miss(ada, second, wednesday), "Try again").Reply()
	second = ada.Click(second, stray(wednesday)).Reply()
	r.omits(ada.Click(first, r.legal(first)).Reply(), "Solution") // the last try is still under way

	// The last try is left, and pushed out by tries at other puzzles.
	for number := range 4 {
		ada.Run(fmt.Sprint("/2048 puzzle number:", number+1)).Reply()
	}
	r.whispers(ada.Click(second, left), "no longer kept")
	failed := ada.Run("/2048 puzzle").Reply()
	r.says(failed, "🟥🟥🟥", "Solution: "+render.Arrow(wednesday.Solution()[0]))
	expect.Equal(t, "the position of the solution", r.shown(failed), wednesday.Board)
	expect.Equal(t, "buttons", buttons(failed), "⬅️ ⬆️ ⬇️ ➡️ / Share Another")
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
	r.whispers(ada.Run("/2048 puzzle number:368"), "not out yet", "#367")
	solve(ada, ada.Run("/2048 puzzle number:366").Reply(), puzzle.Numbered(366))
	r.says(ada.Run("/2048 stats").Reply(), "Solved: 1 · streak: 0 days")

	today := solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	r.whispers(ada.Click(today, "Another"), "Puzzle #365")
	r.Advance(24 * time.Hour)
	solve(ada, ada.Run("/2048 puzzle").Reply(), puzzle.Numbered(368))
	r.says(ada.Run("/2048 stats").Reply(), "Solved: 3 · streak: 2 days")
}

func TestAShortDayBreaksNoPuzzleStreak(t *testing.T) {
	r := startRig(t)
	ada := r.Admin("Ada")
	r.Advance(11 * time.Hour) // she plays at 23:00 UTC
	solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	ada.Run("/2048-admin results timezone:Tokyo").Reply() // so Thursday ends at 15:00 UTC
	r.Advance(24 * time.Hour)
	r.says(ada.Run("/2048 stats").Reply(), "Solved: 1 · streak: 1 day")
	solve(ada, ada.Run("/2048 puzzle").Reply(), puzzle.Numbered(wednesday.Number+2))
	r.says(ada.Run("/2048 stats").Reply(), "Solved: 2 · streak: 2 days")
}

func TestAPuzzleFollowsTheServersDate(t *testing.T) {
	r := startRig(t)
	ada := r.Admin("Ada")
	ada.Run("/2048-admin results timezone:America/Los_Angeles").Reply()
	r.Advance(38 * time.Hour) // Friday 02:00 in UTC, and Thursday evening there
	r.says(ada.Run("/2048 puzzle").Reply(), "Puzzle #368")
	r.says(ada.InDM().Run("/2048 puzzle").Reply(), "Puzzle #369")
}

func TestAPuzzleLeavesThePlayersOwnGamesAlone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	ada.Run("/2048 play size:3").Reply()
	r.finish(ada)
	r.score(ada, 5, 100)
	typed := func(of puzzle.Puzzle) string {
		return "/2048 move moves:" + spelled(of.Solution())
	}
	for number := 1; number <= match.KeptGames+2; number++ {
		ada.Run(fmt.Sprint("/2048 puzzle number:", number)).Reply()
		r.says(ada.Run(typed(puzzle.Numbered(number))).Reply(), "Solved")
	}

	// Moves typed after a miss are the next try, and not moves in the ranked game.
	r.miss(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
	r.whispers(ada.Run(typed(wednesday)), "🟥🟩⬜")
	r.whispers(ada.Run("/2048 puzzle number:30"), "Puzzle #30")
	r.whispers(ada.Run("/2048 hint"), "no hints")

	for range match.PuzzleTries {
		r.whispers(ada.Run("/2048 move moves:ud*9,lr*9"), "Puzzle #30")
	}
	r.whispers(ada.Run("/2048 move moves:l"), "nothing was done")
	ada.Run("/2048 puzzle number:31").Reply()
	r.Advance(time.Hour)
	own := ada.Run("/2048 move moves:d").Reply()
	r.says(own, "5×5")

	r.says(ada.Run("/2048 replay").Reply(), "your last finished game", "3×3")
	expect.Equal(t, "their own game", r.shown(ada.Run("/2048 play").Reply()), r.shown(own))
	expect.Equal(t, "games played", ada.Run("/2048 stats").Reply().Field("Games"), "2")
	if kept := len(r.snapshot(ada).Player.Games); kept > 2+2*match.PuzzleTries {
		t.Errorf("%d games are kept", kept)
	}
}
