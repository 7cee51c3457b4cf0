package bot_test

import (
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

const typedMoves = "/2048 move moves:ldru"

// movesIn counts the moves of the player's newest game of a mode.
func (r *rig) movesIn(p simtest.Player, mode match.Mode) int {
	game, _ := r.snapshot(p).Player.Latest(func(s match.Summary) bool { return s.Mode == mode })
	return game.Moves
}

func TestTypedMovesNeverFallThroughToTheDaily(t *testing.T) {
	for name, turnAway := range map[string]func(r *rig, ada simtest.Player, daily func()){
		"a solved puzzle": func(_ *rig, ada simtest.Player, daily func()) {
			daily()
			solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
		},
		"a solved puzzle that is reopened": func(_ *rig, ada simtest.Player, daily func()) {
			solve(ada, ada.Run("/2048 puzzle").Reply(), wednesday)
			daily()
			ada.Run("/2048 puzzle").Reply()
		},
		"a failed puzzle that is reopened": func(r *rig, ada simtest.Player, daily func()) {
			r.fail(ada)
			daily()
			ada.Run("/2048 puzzle").Reply()
		},
		"a puzzle's solution": func(r *rig, ada simtest.Player, daily func()) {
			failed := r.fail(ada)
			daily()
			ada.Click(failed, "Step through").Reply()
		},
		"a puzzle that is not out": func(_ *rig, ada simtest.Player, daily func()) {
			daily()
			ada.Run("/2048 puzzle number:368").Reply()
		},
		"an event that is not on": func(_ *rig, ada simtest.Player, daily func()) {
			daily()
			ada.Run("/2048 event").Reply()
		},
		"the relay's card": func(_ *rig, ada simtest.Player, daily func()) {
			daily()
			ada.Run("/2048 relay").Reply()
		},
		"a refused turn": func(r *rig, ada simtest.Player, daily func()) {
			bob := r.Player("Bob")
			card := bob.Run("/2048 relay").Reply()
			bob.Click(card, "Take a turn").Notice()
			daily()
			ada.Click(r.Current(card), "Take a turn").Notice()
		},
		"a turn whose time ran out": func(r *rig, ada simtest.Player, daily func()) {
			daily()
			ada.Click(ada.Run("/2048 relay").Reply(), "Take a turn").Notice()
			r.Advance(11 * time.Minute)
		},
		"a duel that was just accepted": func(r *rig, ada simtest.Player, daily func()) {
			daily()
			r.acceptedDuel(r.Player("Bob"), ada)
		},
		"a board that is no longer kept": func(r *rig, ada simtest.Player, daily func()) {
			first := ada.Run("/2048 puzzle").Reply()
			for _, number := range []string{"1", "2", "3"} {
				ada.Run("/2048 puzzle number:" + number).Reply()
			}
			daily()
			r.whispers(ada.Click(first, r.legal(first)), "game is gone")
		},
		"a review by command": func(r *rig, ada simtest.Player, daily func()) {
			ada.Run("/2048 play size:3").Reply()
			r.finish(ada)
			daily()
			ada.Run("/2048 review").Reply()
		},
		"a finished game's review": func(r *rig, ada simtest.Player, daily func()) {
			ada.Run("/2048 play size:3").Reply()
			over := r.finish(ada)
			daily()
			ada.Click(over, "Review").Notice()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := startRig(t)
			ada := r.Player("Ada")
			var daily simulator.Message
			turnAway(r, ada, func() { daily = r.step(ada, ada.Run("/2048 daily").Reply(), 1) })

			offer := r.whispers(ada.Run(typedMoves), "Pick one to continue")
			expect.Equal(t, "moves in the daily", r.movesIn(ada, match.ModeDaily), 1)
			resumed := r.whispers(ada.ClickID(offer, offer.Buttons()[0].CustomID))
			expect.Equal(t, "the game on offer", r.shown(resumed), r.shown(daily))
			r.whispers(ada.Run(typedMoves))
			expect.Equal(t, "the daily takes moves once it is open", r.movesIn(ada, match.ModeDaily) > 1, true)
		})
	}
}

func TestTypedMovesWaitForAPlayerWhoThinks(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	r.step(ada, ada.Run("/2048 daily").Reply(), 1)
	ada.Run("/2048 puzzle").Reply()
	r.Advance(3 * time.Hour)
	r.restart()
	ada.Run("/2048 stats").Reply() // which is no board
	r.whispers(ada.Run("/2048 move moves:"+spelled(wednesday.Solution())), "Solved")
	expect.Equal(t, "moves in the daily", r.movesIn(ada, match.ModeDaily), 1)
}

func TestAFinishedDailyTakesNoMovesForAnotherGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	ada.Run("/2048 daily").Reply()
	over := r.finish(ada)
	offer := r.whispers(ada.Run(typedMoves), "Daily", "is over")
	expect.Equal(t, "on offer", buttons(offer), "Play")

	solo := r.score(ada, 5, 100)
	ada.Run("/2048 daily").Reply()
	expect.Equal(t, "on offer under the result", buttons(r.whispers(ada.Run(typedMoves))), "5×5 · 100")
	r.step(ada, solo, 1)
	ada.Click(over, "Leaderboard").Reply()
	r.whispers(ada.Run(typedMoves), "Pick one to continue")
	expect.Equal(t, "moves in the solo game", r.movesIn(ada, match.ModeSolo), 2)
}

func TestAnyPressPicksItsBoard(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	typedSize := func() int { return r.shown(ada.Run(typedMoves).Reply()).Size() }
	four := r.score(ada, 4, 100)
	five := r.score(ada, 5, 100)
	four = ada.Click(four, "Hint").Reply() // which only asks
	r.step(ada, five, 1)
	ada.Click(four, "Stay ranked").Reply()
	expect.Equal(t, "after an answer", typedSize(), 4)
	ada.Click(r.Current(five), "Hint").Reply()
	expect.Equal(t, "after a question", typedSize(), 5)
}

func TestOnlyThePlayerChangesTheirBoard(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("Ada"), r.Player("Bob")
	ada.Click(ada.Run("/2048 relay").Reply(), "Take a turn").Notice()
	r.score(ada, 5, 100)
	r.Advance(11 * time.Minute)
	bob.Click(bob.Run("/2048 relay").Reply(), "Take a turn").Notice() // which ends her turn
	expect.Equal(t, "size of the game that typing moves", r.shown(ada.Run(typedMoves).Reply()).Size(), 5)
}

func TestAHintIsNeverForAnotherGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	r.score(ada, 5, 100)
	ada.Run("/2048 daily").Reply()
	offer := r.whispers(ada.Run("/2048 hint"), "has no hints")
	expect.Equal(t, "on offer", buttons(offer), "5×5 · 100")
}
