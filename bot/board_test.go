package bot_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
)

const pad = "↩️ ⬆️ ⏩ / ⬅️ ⬇️ ➡️"

func TestTheMessageIsAGridAndACard(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	opening := ada.Run("/2048 play").Reply()
	expect.Equal(t, "opening tiles", r.shown(opening).Empties(), 14)
	m := r.step(ada, opening, 3)
	if !regexp.MustCompile(`^((<:\w+:\d+>){4}\n){3}(<:\w+:\d+>){4}$`).MatchString(m.Content) {
		t.Errorf("the content is not a grid alone: %q", m.Content)
	}
	expect.Equal(t, "marked tiles", strings.Count(m.Content, "_new:"), 1)
	r.says(m, "ada · ")
	expect.Equal(t, "score", m.Field("Score"), strconv.Itoa(r.game(ada).Score))
	for i, button := range m.Buttons() {
		expect.Equal(t, "custom id from move to move", button.CustomID, opening.Buttons()[i].CustomID)
	}

	ada.Click(ada.Click(m, "New").Reply(), "Keep playing").Answer()
	ada.Click(ada.Click(m, "↩️").Reply(), "Yes, undo").Answer()
	ada.Click(m, "⏩").Answer()
	for _, version := range r.History(m) {
		expect.Equal(t, "lines of the grid and the card", strings.Count(version.Text(), "\n")+1, 4+2)
		expect.Equal(t, "the pad", strings.HasPrefix(buttons(version), pad), true)
	}
}

func TestPlayKeepsOneGamePerSizeAndDefaultsToTheLatest(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	boards := map[int]engine.Board{}
	for size := engine.MaxSize; size >= engine.MinSize; size-- {
		boards[size] = r.shown(r.step(ada, ada.Run(fmt.Sprint("/2048 play size:", size)).Reply(), 2))
		expect.Equal(t, "size", boards[size].Size(), size)
	}
	expect.Equal(t, "without a size", r.shown(ada.Run("/2048 play").Reply()), boards[3])
	expect.Equal(t, "with a size", r.shown(ada.Run("/2048 play size:6").Reply()), boards[6])
	ada.Run("/2048 daily").Reply()
	expect.Equal(t, "after a daily game", r.shown(ada.Run("/2048 play").Reply()), boards[6])
}

func TestGamesBelongToTheServerOnlyWhereItHasTheBot(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.User.InstallApp()
	foreign := r.AddServerWithoutBot("Foreign")
	foreign.Join(ada.User, simulator.Membership{})
	visiting, inGroup := ada.In(foreign.AddChannel("chat")), ada.In(r.AddGroupDM(ada.User, r.AddUser("bob")))

	r.step(ada, ada.Run("/2048 play").Reply(), 1)
	r.step(ada.InDM(), ada.InDM().Run("/2048 play").Reply(), 2)
	r.step(inGroup, inGroup.Run("/2048 play").Reply(), 2)
	m := r.step(visiting, visiting.Run("/2048 play").Reply(), 2)
	expect.Equal(t, "moves of the personal game", m.Field("Moves"), "6")
	expect.Equal(t, "moves in the server", ada.Run("/2048 play").Reply().Field("Moves"), "1")

	foreign.AddBot()
	expect.Equal(t, "an old board once the server adds the bot", r.step(visiting, m, 1).Field("Moves"), "7")
}

func TestOthersGetAPrivateReplyAndAGameOfTheirOwn(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	m := ada.Run("/2048 play").Reply()
	var offer simulator.Message
	for _, button := range m.Buttons() {
		offer = r.whispers(bob.ClickID(m, button.CustomID), "someone else's")
	}
	expect.Equal(t, "edits", r.Current(m).Edits, 0)
	own := r.step(bob, bob.Click(offer, "Play my own").Reply(), 1)
	r.says(own, "bob · ")
	expect.Equal(t, "bob's moves in the server", r.game(bob).Moves, 1)
	expect.Equal(t, "ada's moves", r.game(ada).Moves, 0)
}

func TestButtonsOfAReplacedGameLeaveTheNewOneAlone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	older := r.score(ada, 4, 500)
	live := ada.Run("/2048 play").Reply()
	late, _ := live.Button(down)
	live = r.step(ada, ada.Click(ada.Click(live, "New").Reply(), "Start over").Reply(), 1)

	expect.Equal(t, "the answer to a late click", r.shown(ada.ForceClick(live, late.CustomID).Reply()), r.shown(live))
	older = ada.Click(older, down).Reply()
	r.says(older, "Game over", "500")
	expect.Equal(t, "the live message", r.shown(r.Current(live)), r.game(ada).Board)

	expect.Equal(t, "New on the old game resumes", r.shown(ada.Click(older, "Play again").Reply()), r.shown(live))
	expect.Equal(t, "games", len(r.snapshot(ada).Player.Games), 2)
}

func TestAQuestionOnAnOlderMessageIsAskedAgain(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	asking := ada.Click(ada.Run("/2048 play").Reply(), "New").Reply()
	r.step(ada, ada.Run("/2048 play").Reply(), 3)
	r.says(ada.Click(asking, "Start over").Reply(), "End this game?")
	expect.Equal(t, "moves", r.game(ada).Moves, 3)
}

func TestUntouchedGamesPushOutNoRealOne(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	played := r.score(ada, 4, 100)
	r.score(ada, 4, 200) // takes over the record
	m := ada.Run("/2048 play").Reply()
	for range match.KeptGames + 5 {
		m = ada.Click(ada.Click(m, "New").Reply(), "Start over").Reply()
	}
	r.says(ada.Click(played, down).Reply(), "Game over", "100")
}

func TestNewDoesNotAskAfterTheEnd(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 play size:3").Reply()
	m := r.finish(ada)
	r.says(m, "Game over")
	r.whispers(ada.Run("/2048 move moves:l"), "over")
	m = ada.Click(m, "Play again").Reply()
	expect.Equal(t, "empty cells of the new game", r.shown(m).Empties(), 7)
}

func TestUndoAsksOnceFreezesTheScoreAndGoesAllTheWayBack(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	opening := r.plant(ada, corner(4, "64", "64"), 0)
	r.says(ada.Click(opening, "↩️").Reply(), "Nothing to undo")
	m := r.step(ada, opening, 5)
	ranked := m.Field("Score")

	m = ada.Click(ada.Click(m, "↩️").Reply(), "Stay ranked").Reply()
	r.omits(m, "practice")
	m = ada.Click(ada.Click(m, "↩️").Reply(), "Yes, undo").Reply()
	for range 4 {
		m = ada.Click(m, "↩️").Reply()
	}
	expect.Equal(t, "board", r.shown(m), r.shown(opening))
	r.says(m, "practice")

	m = ada.Run("/2048 move moves:ldru*10").Reply()
	if m.Field("Score") == ranked {
		t.Fatal("the practice moves scored nothing")
	}
	r.says(ada.Run("/2048 leaderboard").Reply(), "**"+ranked+"**")
}

func TestOddInteractionsAreAnswered(t *testing.T) {
	r := startRig(t)
	ada := r.Admin("ada")
	m := ada.Run("/2048 play").Reply()
	arrow, _ := m.Button(left)
	control := expect.Must(render.ParseControl(arrow.CustomID))(t)
	elsewhere, missing := control, control
	elsewhere.Server++
	missing.Game++
	for _, id := range []string{"x", "2:left", "1:jump", "1:left:!", elsewhere.String()} {
		r.whispers(ada.ForceClick(m, id), "don't know")
	}
	r.whispers(ada.ForceClick(m, missing.String()), "game is gone")

	for options, answer := range map[string]string{
		`[]`:                          "don't know",
		`[{"type":1,"name":"cheat"}]`: "don't know",
		`[{"type":1,"name":"move"}]`:  "no moves",
		`[{"type":1,"name":"duel"}]`:  "`opponent`",
		`[{"type":1,"name":"play","options":[{"type":4,"name":"size","value":9}]}]`:            "`size`",
		`[{"type":1,"name":"play","options":[{"type":3,"name":"size","value":"4"}]}]`:          "`size`",
		`[{"type":1,"name":"play","options":[{"type":3,"name":"controls","value":"voice"}]}]`:  "`controls`",
		`[{"type":1,"name":"stats","options":[{"type":6,"name":"user","value":"5"}]}]`:         "`user`",
		`[{"type":1,"name":"leaderboard","options":[{"type":3,"name":"period","value":"x"}]}]`: "`period`",
	} {
		r.whispers(ada.ForceCommand(`{"id":"1","name":"2048","type":1,"options":`+options+`}`), answer)
	}
	expect.Equal(t, "games", len(r.snapshot(ada).Player.Games), 1)
}

func TestAGameFromLastWeekSaysSoOnlyWhenItIsOpened(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.score(ada, 4, 100)
	r.omits(m, "Too old")
	r.Advance(7 * day)
	m = ada.Run("/2048 play").Reply()
	r.says(m, "Too old to count this week")
	r.omits(r.step(ada, m, 1), "Too old")
}

func TestAFirstGameOfEachKindSaysItsRules(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	solo := ada.Run("/2048 play").Reply()
	r.says(solo, word("en-US", "rules.solo"))
	r.omits(r.step(ada, solo, 1), word("en-US", "rules.solo"))
	r.omits(ada.Run("/2048 play size:5").Reply(), word("en-US", "rules.solo"))

	first := ada.Run("/2048 daily").Reply()
	r.says(first, word("en-US", "rules.daily"))
	lines := func(m simulator.Message) int { return strings.Count(m.Embeds[0].Description, "\n") }
	expect.Equal(t, "lines of the card after a move", lines(r.step(ada, first, 1)), lines(first))
	r.Advance(day)
	r.omits(ada.Run("/2048 daily").Reply(), word("en-US", "rules.daily"))
}

// lastMove is a 4×4 position in which left scores 16 and ends the game.
const lastMove = "8 8 32 64 / 32 64 128 256 / 64 128 256 512 / 128 256 512 1024"

func TestASmallBoardHasAGoalThatFits(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.says(r.score(ada, 3, 100), "Goal: 256")
	r.says(r.score(ada, 4, 100), "Goal: 2048")
}

func TestTheEndShowsRankAndRecordAndOffersAReplay(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.score(r.Player("bob"), 4, 9000)
	m := ada.Click(r.plant(ada, lastMove, 500), left).Reply()
	r.says(m, "Game over", "516 points", "Personal best!", "#2 of 2")
	expect.Equal(t, "buttons", buttons(m), "Review Replay / Play again Share")
	expect.Equal(t, "replayed", ada.Click(m, "Replay").Notice().Attachments[0].Filename, "replay.gif")
	m = ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	r.says(m, "Your best: 516")
	r.omits(m, "Personal best")

	r.score(ada, 3, 700)
	r.hint(ada)
	r.omits(r.finish(ada), "Personal best")
}

func TestAGameCannotBeForked(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	a := ada.Run("/2048 play").Reply()
	b := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	for _, button := range []string{left, "⏩", "↩️", "Hint"} {
		a = ada.Click(a, button).Reply()
		expect.Equal(t, "A after "+button, r.shown(a), r.shown(b))
		expect.Equal(t, "actions", r.game(ada).Actions, 1)
		a, b = b, a
	}
	expect.Equal(t, "moves on the redrawn message", r.step(ada, b, 1).Field("Moves"), "2")
}

func TestOneMistapLosesNothing(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.score(ada, 4, 20_000)
	m := ada.Run("/2048 play").Reply()
	expect.Equal(t, "resumed score", m.Field("Score"), "20,000")
	expect.Equal(t, "buttons", buttons(m), pad+" / Hint New")

	restart, _ := m.Button("New")
	ada.Click(m, "New").Answer()
	m = ada.ForceClick(m, restart.CustomID).Reply()
	r.says(m, "End this game?")
	expect.Equal(t, "score after New twice", r.game(ada).Score, 20_000)
	expect.Equal(t, "after keeping", buttons(ada.Click(m, "Keep playing").Reply()), pad+" / Hint New")

	m = ada.Click(ada.Click(m, "New").Reply(), "Start over").Reply()
	r.says(m, "**0**", "20,001 more to beat your best")
	r.says(ada.Run("/2048 leaderboard").Reply(), "20,000")
}

func TestTheCardNamesTheNextMemberToPassAndThenTheRecord(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.score(r.Player("bob"), 4, 100)
	r.score(r.Player("cat"), 4, 130)
	m := r.plant(ada, "2 2 4 8 / . . . . / . . . . / 16 . . .", 92)
	for _, want := range []string{"5 more to pass bob", "27 more to pass cat", "11 more to pass cat"} {
		m = ada.Click(m, left).Reply()
		r.says(m, want)
		expect.Equal(t, "buttons", buttons(m), pad+" / Hint New")
	}
	ordinary := m.Embeds[0].Color
	for !strings.Contains(m.Text(), "Server record") {
		m = r.step(ada, m, 1)
	}
	for range 3 {
		r.says(m, fmt.Sprintf("Server record!** %d ahead", r.game(ada).Score-130))
		expect.Equal(t, "buttons", buttons(m), pad+" / Hint New Share")
		expect.Equal(t, "the colour has changed", m.Embeds[0].Color != ordinary, true)
		m = r.step(ada, m, 1)
	}
	r.says(ada.Click(m, "Share").Notice(), "Server record")
}

func TestAContestHasThePadWithBlanksForItsAids(t *testing.T) {
	r := startRig(t)
	m := r.Player("ada").Run("/2048 daily").Reply()
	expect.Equal(t, "buttons", buttons(m), "▪️ ⬆️ ▪️ / ⬅️ ⬇️ ➡️")
	expect.Equal(t, "the blanks are disabled", m.Buttons()[0].Disabled && m.Buttons()[2].Disabled, true)
}
