package bot_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"twenty48/bot"
	"twenty48/bot/internal/expect"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// Faults that players have reported against other 2048 games and bots. The odds of a spawn are
// tested in package engine.

// turned lays a lane along the first row or column so that its front is at the direction's wall.
func turned(t *testing.T, lane [4]int, direction engine.Direction) engine.Board {
	rows := [][]int{make([]int, 4), make([]int, 4), make([]int, 4), make([]int, 4)}
	for place, value := range lane {
		if direction == engine.Right || direction == engine.Down {
			place = 3 - place
		}
		if direction == engine.Up || direction == engine.Down {
			rows[place][0] = value
		} else {
			rows[0][place] = value
		}
	}
	return expect.Must(engine.NewBoard(rows))(t)
}

func TestEachTileMergesOnceAndFromTheWall(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	for _, c := range []struct {
		before, after [4]int
		points        int
	}{
		{[4]int{2, 2, 4, 0}, [4]int{4, 4, 0, 0}, 4},
		{[4]int{8, 4, 4, 0}, [4]int{8, 8, 0, 0}, 8},
		{[4]int{4, 4, 4, 0}, [4]int{8, 4, 0, 0}, 8},
		{[4]int{2, 2, 2, 2}, [4]int{4, 4, 0, 0}, 8},
	} {
		for _, direction := range engine.Directions() {
			m := ada.Click(r.plant(ada, turned(t, c.before, direction).String(), 0), render.Arrow(direction)).Reply()
			rows, spawn := r.shown(m).Rows(), r.game(ada).Last.Spawn
			rows[spawn.Row][spawn.Column] = 0
			what := fmt.Sprint(c.before, " ", direction)
			expect.Equal(t, what, expect.Must(engine.NewBoard(rows))(t), turned(t, c.after, direction))
			expect.Equal(t, what, m.Field("Score"), strconv.Itoa(c.points))
			r.says(m, render.Arrow(direction), "+"+strconv.Itoa(c.points))
		}
	}
}

func TestNothingSpawnsAfterABlockedMove(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	position := corner(4, "2", "4", "8", "16")
	m := r.plant(ada, position, 0)
	for _, arrow := range []string{left, right, up} {
		m = ada.Click(m, arrow).Reply()
		expect.Equal(t, "board", r.shown(m).String(), position)
		expect.Equal(t, "score and moves", m.Field("Score")+" "+m.Field("Moves"), "0 0")
	}
	_, log := r.stored(ada)
	expect.Equal(t, "log", log, "")
	undisturbed := bob.Click(r.plant(bob, position, 0), down).Reply()
	expect.Equal(t, "the next spawn", r.shown(ada.Click(m, down).Reply()), r.shown(undisturbed))
}

func TestAFullBoardWithAMergeLives(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 8 8", 0), up).Reply()
	r.omits(m, "Game over")
	expect.Equal(t, "moves", m.Field("Moves"), "0")
	expect.Equal(t, "score", ada.Click(m, left).Reply().Field("Score"), "16")
}

func TestAWinOnTheLastMoveIsBoth(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	m := r.plant(ada, "1024 1024 8 16 / 4 32 64 128 / 8 16 32 64 / 16 32 64 128", 0)
	arrow, _ := m.Button(left)
	m = ada.Click(m, left).Reply()
	r.says(m, "You made 2048", "Game over", "+2,048", "_new:")
	expect.Equal(t, "empty cells", r.shown(m).Empties(), 0)
	ada.ForceClick(m, arrow.CustomID).Answer()
	expect.Equal(t, "wins", ada.Run("/2048 stats").Reply().Field("Wins"), "1")
}

func TestPlayGoesOnPast2048(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, corner(4, "1024", "1024", "1024", "1024"), 0), left).Reply()
	m = r.step(ada, m, 5)
	congratulations := 0
	for _, version := range r.History(m) {
		congratulations += strings.Count(version.Text(), "You made 2048")
	}
	expect.Equal(t, "congratulations", congratulations, 1)
	expect.Equal(t, "moves", m.Field("Moves"), "6")

	m = ada.Click(r.plant(ada, corner(4, "65536", "65536"), 0), left).Reply()
	r.says(m, "<:t131072:")
	expect.Equal(t, "stored top tile", r.game(ada).Board.Top().Value(), 131072)
	r.says(ada.Run("/2048 leaderboard").Reply(), "131,072", "tile 131072")

	faces := map[string]bool{}
	for _, emoji := range r.Emojis() {
		faces[string(emoji.Image)] = true
	}
	expect.Equal(t, "different faces", len(faces), len(bot.EmojiNames()))
}

func TestAGameCannotBeForked(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	a := ada.Run("/2048 play").Reply()
	b := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	for _, button := range []string{left, "⏩", "Undo", "Hint"} {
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
	expect.Equal(t, "buttons", buttons(m), "⬅️ ⬆️ ⬇️ ➡️ / Undo ⏩ Hint New")

	restart, _ := m.Button("New")
	ada.Click(m, "New").Answer()
	m = ada.ForceClick(m, restart.CustomID).Reply()
	r.says(m, "start anew?")
	expect.Equal(t, "score after New twice", r.game(ada).Score, 20_000)
	expect.Equal(t, "after keeping", buttons(ada.Click(m, "Keep playing").Reply()), "⬅️ ⬆️ ⬇️ ➡️ / Undo ⏩ Hint New")

	m = ada.Click(ada.Click(m, "New").Reply(), "Start over").Reply()
	expect.Equal(t, "score and best", m.Field("Score")+" "+m.Field("Best"), "0 20,000")
	r.says(ada.Run("/2048 leaderboard").Reply(), "20,000")
}

func TestBestsStayApartAndNamesStayReadable(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 4, 5_000)
	r.score(ada, 5, 90_000)
	expect.Equal(t, "best on the card", r.score(ada, 4, 100).Field("Best"), "5,000")
	r.Server.Leave(ada.User)

	page := bob.Run("/2048 leaderboard size:4").Reply()
	r.says(page, "ada · **5,000**")
	r.omits(page, "90,000", "<@")
	r.says(bob.Run("/2048 leaderboard size:5").Reply(), "ada · **90,000**")
	r.says(r.inNewServer(bob).Run("/2048 leaderboard size:4").Reply(), "No scores yet")
}

func TestButtonsWorkAWeekAndARestartLater(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	public := r.step(ada, ada.Run("/2048 play").Reply(), 3)
	private := r.step(ada, ada.Run("/2048 play size:5 private:true").Reply(), 3)
	r.Advance(7 * 24 * time.Hour)
	r.restart()
	expect.Equal(t, "public moves", r.step(ada, public, 1).Field("Moves"), "4")
	expect.Equal(t, "private moves", r.step(ada, private, 1).Field("Moves"), "4")
}

func TestQuickInputsDoNotRace(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.plant(ada, corner(4, ".", "2", "4"), 0)
	release := make(chan struct{})
	var calls atomic.Int32
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.Callback && calls.Add(1) == 1 {
			return simulator.Fault{Hold: release}
		}
		return simulator.Fault{}
	})
	first := ada.Click(m, left)
	first.Redeliver()
	second := ada.Click(m, down)
	r.eventually("both moves", func() bool { return r.game(ada).Moves >= 2 })
	close(release)
	first.Answer()
	second.Answer()
	r.awaitStored(ada, m)
	_, log := r.stored(ada)
	expect.Equal(t, "log", log, "LD")
}

func TestTilesFallBackToTextAndResumeUploading(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	const half = 11
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.CreateEmoji && len(r.Emojis()) == half {
			return simulator.Fault{Status: http.StatusBadRequest}
		}
		return simulator.Fault{}
	})
	r.start()
	r.awaitLog("cannot upload the tile emojis")
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, corner(4, ".", "1024", "16", "2"), 0), left).Reply()
	if strings.Contains(m.Content, ":") || strings.Count(m.Content, "[") != 1 {
		t.Errorf("want plain text with one tile marked, got:\n%s", m.Content)
	}
	lines := strings.Split(strings.Trim(m.Content, "`\n"), "\n")
	expect.Equal(t, "rows", len(lines), 4)
	for _, line := range lines {
		expect.Equal(t, "row width", len(line), len(lines[0]))
	}

	r.SetFaults(nil)
	before := len(r.Calls(simulator.CreateEmoji))
	r.restart()
	r.awaitTiles()
	expect.Equal(t, "uploads at the next start", len(r.Calls(simulator.CreateEmoji))-before, len(bot.EmojiNames())-half)
	r.says(r.step(ada, m, 1), "<:t1024:")
}

func TestEverySizeFitsWithItsLargestTile(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	largest := strconv.Itoa(engine.LargestTile.Value())
	for _, theme := range []string{"tiles", "text", "spoken"} {
		ada.Run("/2048 settings theme:" + theme).Reply()
		for size := engine.MinSize; size <= engine.MaxSize; size++ {
			m := r.plant(ada, corner(size, slices.Repeat([]string{largest}, size*size)...), 20_000_000)
			label := largest
			if theme == "text" && size > 4 {
				label = "2¹⁹" // in full, the row would not fit a phone
			}
			expect.Equal(t, theme+" tiles", strings.Count(m.Content, label), size*size)
			expect.Equal(t, theme+" as emojis", strings.Contains(m.Content, "<:"), theme == "tiles")
			if length := utf8.RuneCountInString(m.Content); length > 2000 {
				t.Errorf("%s at size %d takes %d characters", theme, size, length)
			}
		}
	}
}

func TestRecoversAfterRedisDrops(t *testing.T) {
	expect.Slow(t)
	for name, outage := range map[string]func(*rig) (restore func()){
		"stopped": func(r *rig) func() {
			r.redis.Stop()
			return func() { expect.Equal(r.t, "restart", r.redis.Restart(), nil) }
		},
		"cut":  func(r *rig) func() { r.proxy.Cut(); return r.proxy.Restore },
		"hung": func(r *rig) func() { r.proxy.Hang(); return r.proxy.Restore },
	} {
		t.Run(name, func(t *testing.T) {
			r := startRig(t)
			ada := r.Player("ada")
			m := r.step(ada, ada.Run("/2048 play").Reply(), 2)
			restore := outage(r)
			// The simulator fails the test for any that is not answered in three seconds.
			first := ada.Click(m, r.legal(m))
			for _, in := range []simtest.Interaction{ada.Click(m, down), ada.Click(m, "New"), ada.Run("/2048 play")} {
				r.whispers(in, "not taken")
			}
			r.whispers(first, "may not have been taken") // its commit was sent without a load
			restore()
			m = r.AwaitMessage(m, func(now simulator.Message) bool { return now.Edits > m.Edits })
			moves := r.game(ada).Moves
			expect.Equal(t, "the board caught up", m.Field("Moves"), strconv.Itoa(moves))
			expect.Equal(t, "no refused move was made", moves <= 3, true)
			expect.Equal(t, "moves", r.step(ada, m, 1).Field("Moves"), strconv.Itoa(moves+1))
		})
	}
}

func TestAMoveWhoseReplyIsLostCountsOnce(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.step(ada, ada.Run("/2048 play").Reply(), 1)
	dropped := r.proxy.DropReply("SETRANGE")
	m = r.step(ada, m, 1)
	<-dropped
	expect.Equal(t, "moves shown", m.Field("Moves"), "2")
	expect.Equal(t, "moves stored", r.game(ada).Moves, 2)

	m = ada.Click(m, "New").Reply()
	dropped = r.proxy.DropReply("HSET")
	m = ada.Click(m, "Start over").Reply()
	<-dropped
	expect.Equal(t, "the new game", r.shown(m), r.game(ada).Board)
	expect.Equal(t, "games", len(r.snapshot(ada).Player.Games), 2)
}

func TestUndoDoesNotReroll(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	first := ada.Click(r.plant(ada, corner(8, ".", "2"), 0), left).Reply()
	m := ada.Click(ada.Click(first, "Undo").Reply(), "Yes, undo").Reply()
	expect.Equal(t, "undone", r.shown(m).String(), corner(8, ".", "2"))
	r.restart()
	expect.Equal(t, "the same move again", r.shown(ada.Click(m, left).Reply()), r.shown(first))
	stored, log := r.stored(ada)
	expect.Equal(t, "log", log, "LZL")
	expect.Equal(t, "status", stored.Status, match.Practice)
}

func TestAScreenReaderCanSpeakTheBoard(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	ada.Run("/2048 settings theme:spoken").Reply()
	m := ada.Click(r.plant(ada, corner(4, "2", "2"), 0), left).Reply()
	game := r.game(ada)
	spawn := game.Last.Spawn
	r.says(m, "Moved left. Merged 2 and 2 into 4, for 4 points.", "Row 1: 4, ", "Row 4: ", "empty",
		fmt.Sprintf("New %d at row %d, column %d.", game.Board.At(spawn).Value(), spawn.Row+1, spawn.Column+1))
	r.omits(m, "<:", "```")
	expect.Equal(t, "buttons", buttons(m), "Left Up Down Right / Undo Fast-forward Hint New")

	m = r.plant(ada, "2 2 2 2 / 8 8 . . / . . . . / . . . .", 0)
	r.says(m, "Row 2: 8, 8, empty, empty.", "Row 3: all empty.")
	r.says(ada.Click(m, up).Reply(), "Nothing moved.")
	r.says(ada.Click(m, right).Reply(), "Merged 8 and 8 into 16; 2 and 2 into 4 in 2 places, for 24 points.")
}
