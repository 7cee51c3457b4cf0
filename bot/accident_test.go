package bot_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/internal/expect"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
)

// startGuardedRig runs the bot with its limits on. Its clock moves only by wait, so that no click is
// late on a slow machine.
func startGuardedRig(t *testing.T) (r *rig, wait func(time.Duration)) {
	t.Helper()
	r = newRig(t, simulator.Config{NoRateLimits: true})
	began, elapsed := r.Now(), new(atomic.Int64)
	r.config.UserRateLimit = 1000
	r.config.Now = func() time.Time { return began.Add(time.Duration(elapsed.Load())) }
	r.start()
	return r, func(span time.Duration) { elapsed.Add(int64(span)) }
}

// ignores checks that a click changes no message and brings none.
func (r *rig) ignores(p simtest.Player, m simulator.Message, button string) {
	r.t.Helper()
	expect.Equal(r.t, "the answer to "+button, p.Click(m, button).Answer().Type, simulator.DeferredUpdate)
}

// lastMove5 is a 5×5 position in which left ends the game.
const lastMove5 = "8 8 32 64 128 / 32 64 128 256 512 / 64 128 256 512 1024 / 32 64 128 256 512 / 64 128 256 512 1024"

func TestADoubleClickOnNewPlaysNoMoveOfTheNextGame(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	over := ada.Click(r.plant(ada, lastMove5, 100), left).Reply()
	r.ignores(ada, over, "New") // it has come where a player was hammering on arrows
	wait(10 * time.Second)
	next := ada.Click(over, "New").Reply()
	r.ignores(ada, next, "⏩")
	expect.Equal(t, "moves", r.game(ada).Moves, 0)
	expect.Equal(t, "moves after three quick arrows", r.step(ada, next, 3).Field("Moves"), "3")
}

func TestADoubleClickOnPlayDoesNotPressTheBoardThatItPosts(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	r.plant(ada, corner(4, "2", "2"), 0) // on some random openings ⏩ has no move
	m := ada.Click(ada.Run("/2048 help").Reply(), "Play").Notice()
	r.ignores(ada, m, "⏩")
	wait(10 * time.Second)
	r.says(ada.Click(m, "⏩").Reply(), " moves · ")
}

func TestADoubleClickDoesNotRestartAPuzzleTwice(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 puzzle").Reply(), 1)
	wait(10 * time.Second)
	r.ignores(ada, ada.Click(m, "Restart").Reply(), "Restart")
}

func TestASecondClickOnHintBringsNoNotice(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	asked := ada.Click(r.score(ada, 5, 100), "Hint").Reply()
	wait(10 * time.Second)
	r.says(ada.Click(asked, "Yes, hint").FollowUp(0), "Best move")
	wait(1500 * time.Millisecond)
	r.ignores(ada, r.Current(asked), "Hint")
	r.whispers(ada.Click(r.step(ada, r.Current(asked), 1), "Hint"), "just had a hint")
}

func TestTheHintCommandAsksWhereItCouldMeanAnotherGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	status := func() match.Status { m, _ := r.stored(ada); return m.Status }
	r.score(ada, 4, 100)
	board := r.score(ada, 5, 200)

	asked := r.whispers(ada.Run("/2048 hint"), "move 2 of your **5×5** game, with a score of 200")
	r.says(ada.Click(asked, "Cancel").Reply(), "Nothing was changed")
	expect.Equal(t, "status after a no", status(), match.Ranked)

	asked = ada.Run("/2048 hint").Reply()
	other := r.step(ada, ada.Run("/2048 play size:4").Reply(), 1)
	r.says(ada.Click(asked, "Yes, hint").FollowUp(0), "Best move", "your 5×5 game")
	expect.Equal(t, "buttons left on the question", buttons(r.Current(asked)), "")
	r.awaitText(board, "practice")
	r.whispers(ada.Run("/2048 hint"), "Best move") // a practice game has nothing to lose
	r.omits(r.step(ada, other, 1), "practice")

	asked = ada.Run("/2048 hint").Reply()
	r.finish(ada)
	r.says(ada.Click(asked, "Yes, hint").Reply(), "That game is over")
}

func TestFastForwardShowsWhenItWouldPlayAndSaysWhyNot(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	style := func(m simulator.Message) int { button, _ := m.Button("⏩"); return button.Style }
	const grey, green = 2, 3

	m := r.plant(ada, corner(4, "2", "2"), 0)
	expect.Equal(t, "its colour on an open board", style(m), green)
	r.says(ada.Click(m, "⏩").Reply(), "plays routine moves")
	for position, reason := range map[string]string{
		"2 4 8 16 / 4 8 16 32 / 2 . . . / . . . .": "Needs 8 empty cells",
		corner(4, "128", "128"):                    "big merge is yours",
		"64 . . . / 32 . . . / 16 . . . / 8 . . .": "from their corner",
	} {
		m := r.plant(ada, position, 0)
		if r.shown(m).ForwardStop() == engine.ForwardReady {
			t.Fatalf("%s stops nothing", position)
		}
		expect.Equal(t, "its colour on "+position, style(m), grey)
		r.says(ada.Click(m, "⏩").Reply(), reason)
		expect.Equal(t, "moves", r.game(ada).Moves, 0)
	}
}

func TestAGameFromLastWeekKeepsSayingSo(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.score(ada, 4, 100)
	r.omits(m, "Too old")
	r.Advance(7 * day)
	r.says(r.step(ada, m, 2), "Too old for this week")
}

func TestATwoMoveGameLeavesTheChartAlone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 4)
	short := r.step(ada, ada.Run("/2048 play size:5").Reply(), 2)
	ada.Click(ada.Click(short, "New").Reply(), "Start over").Reply()
	r.says(ada.Run("/2048 stats").Reply(), "1 recent 4×4 game")
}

func TestAFirstGameOfEachKindSaysItsRules(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	solo := ada.Run("/2048 play").Reply()
	r.says(solo, "all tiles move")
	r.step(ada, solo, 1)
	r.omits(ada.Run("/2048 play size:5").Reply(), "all tiles move")

	first := ada.Run("/2048 daily").Reply()
	r.says(first, "One try a day")
	lines := func(m simulator.Message) int { return strings.Count(m.Embeds[0].Description, "\n") }
	expect.Equal(t, "lines of the card after a move", lines(r.step(ada, first, 1)), lines(first))
	r.Advance(day)
	r.omits(ada.Run("/2048 daily").Reply(), "One try")
}
