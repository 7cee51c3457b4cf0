package bot_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"twenty48/bot/internal/expect"
	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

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
	expect.Equal(t, "player", m.Embeds[0].Author.Name, "ada · 4×4")
	expect.Equal(t, "score", m.Field("Score"), strconv.Itoa(r.game(ada).Score))
	expect.Equal(t, "best", m.Field("Best"), m.Field("Score"))
	for i, button := range m.Buttons() {
		expect.Equal(t, "custom id from move to move", button.CustomID, opening.Buttons()[i].CustomID)
	}

	ada.Click(ada.Click(m, "New").Reply(), "Keep playing").Answer()
	ada.Click(ada.Click(m, "Undo").Reply(), "Yes, undo").Answer()
	ada.Click(m, "⏩").Answer()
	for _, version := range r.History(m) {
		expect.Equal(t, "lines of the card", strings.Count(version.Text(), "\n"), strings.Count(opening.Text(), "\n"))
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
		offer = r.whispers(bob.ClickID(m, button.CustomID), "somebody else")
	}
	expect.Equal(t, "edits", r.Current(m).Edits, 0)
	own := r.step(bob, bob.Click(offer, "Play my own game").Reply(), 1)
	expect.Equal(t, "player", own.Embeds[0].Author.Name, "bob · 4×4")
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

	r.whispers(ada.ForceClick(live, late.CustomID), "has ended", "500")
	older = ada.Click(older, down).Reply()
	r.says(older, "Game over", "500")
	expect.Equal(t, "the live message", r.shown(r.Current(live)), r.game(ada).Board)

	expect.Equal(t, "New on the old game resumes", r.shown(ada.Click(older, "New").Reply()), r.shown(live))
	expect.Equal(t, "games", len(r.snapshot(ada).Player.Games), 2)
}

func TestAQuestionOnAnOlderMessageIsAskedAgain(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	asking := ada.Click(ada.Run("/2048 play").Reply(), "New").Reply()
	r.step(ada, ada.Run("/2048 play").Reply(), 3)
	r.says(ada.Click(asking, "Start over").Reply(), "start anew?")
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
	m = ada.Click(m, "New").Reply()
	expect.Equal(t, "empty cells of the new game", r.shown(m).Empties(), 7)
}

func TestTypedMovesEqualPressedOnes(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	position := corner(4, "2", "4")
	r.plant(ada, position, 0)
	typed := ada.Run("/2048 move moves:UP, left ↓ ➡️ ld*3").Reply()

	pressed := r.plant(bob, position, 0)
	for _, arrow := range []string{up, left, down, right, left, down, left, down, left, down} {
		pressed = bob.Click(pressed, arrow).Reply()
	}
	expect.Equal(t, "game", r.game(ada), r.game(bob))
	expect.Equal(t, "board", r.shown(typed), r.shown(pressed))
	r.says(typed, pressed.Field("Moves")+" of 10 moved")
	expect.Equal(t, "moves after a click on the reply", r.step(ada, typed, 1).Field("Moves"), strconv.Itoa(r.game(bob).Moves+1))
}

func TestTypedMovesKeepAPrivateGamePrivate(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.whispers(ada.Run("/2048 play private:true"))
	r.whispers(ada.Run("/2048 move moves:ldr"), "of 3 moved")
	expect.Equal(t, "a newcomer's reply is private", bob.Run("/2048 move moves:ldr").Reply().Private(), false)
}

func TestBadTypedMovesPlayNothing(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 play").Reply()
	for moves, cause := range map[string]string{
		"ld wasd":                   "WASD",
		"left sideways":             "“sideways” is not a move",
		"ld*51":                     "more than 100",
		"ld*":                       "not a repeat",
		",":                         "no moves",
		"l @everyone":               `\@everyone`,
		"l https://a.example/**b**": `https\:\/\/a.example\/\*\*b\*\*`,
		strings.Repeat("x", 2000):   "…” is not a move",
	} {
		r.whispers(ada.Run("/2048 move moves:"+moves), cause, "Nothing was played")
	}
	expect.Equal(t, "actions", r.game(ada).Actions, 0)
	expect.Equal(t, "pings", len(r.Pings()), 0)
}

func TestUndoAsksOnceFreezesTheScoreAndGoesAllTheWayBack(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	opening := r.plant(ada, corner(4, "64", "64"), 0)
	r.says(ada.Click(opening, "Undo").Reply(), "No move to take back")
	m := r.step(ada, opening, 5)
	ranked := m.Field("Score")

	m = ada.Click(ada.Click(m, "Undo").Reply(), "Stay ranked").Reply()
	r.omits(m, "practice")
	m = ada.Click(ada.Click(m, "Undo").Reply(), "Yes, undo").Reply()
	for range 4 {
		m = ada.Click(m, "Undo").Reply()
	}
	expect.Equal(t, "board", r.shown(m), r.shown(opening))
	r.says(m, "practice")

	m = ada.Run("/2048 move moves:ldru*10").Reply()
	if m.Field("Score") == ranked {
		t.Fatal("the practice moves scored nothing")
	}
	expect.Equal(t, "best", m.Field("Best"), ranked)
	r.says(ada.Run("/2048 leaderboard").Reply(), "**"+ranked+"**")
}

func TestFastForwardStaysRanked(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.plant(ada, corner(8, "2", "2"), 0)
	m = ada.Click(m, "⏩").Reply()
	stored, log := r.stored(ada)
	expect.Equal(t, "moves", m.Field("Moves"), "50")
	expect.Equal(t, "moves away from the top tile's edge", strings.Count(log, "D"), 0)
	expect.Equal(t, "status", stored.Status, match.Ranked)
	expect.Equal(t, "best", m.Field("Best"), m.Field("Score"))

	const crowded = "2 4 8 / 16 32 . / . . ."
	m = ada.Click(r.plant(ada, crowded, 0), "⏩").Reply()
	expect.Equal(t, "a crowded board", r.shown(m).String(), crowded)
}

func TestSettingsHoldEverywhereAndOptionsOverrideThem(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	earlier := ada.Run("/2048 play").Reply()
	ada.Run("/2048 settings private:true").Reply()
	r.whispers(ada.Run("/2048 settings theme:text"), "private", "text", "buttons")
	r.says(r.step(ada, earlier, 1), "```")
	r.whispers(r.inNewServer(ada).Run("/2048 play"), "```")
	expect.Equal(t, "private against the setting", ada.Run("/2048 play private:false").Reply().Private(), false)

	ada.Run("/2048 settings private:false controls:reactions").Reply()
	expect.Equal(t, "buttons of a reaction board", buttons(ada.Run("/2048 play").Reply()), "Undo ⏩ Hint New")
}

func TestHelpNamesEveryCommand(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	help := r.whispers(ada.Click(ada.Run("/2048 help").Reply(), "All commands"), "/2048-admin", "league")
	for _, subcommand := range r.Commands()[0].Options {
		if subcommand.Name != "help" {
			r.says(help, "/2048 "+subcommand.Name)
		}
	}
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
	r.whispers(ada.ForceClick(m, missing.String()), "no longer kept")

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
