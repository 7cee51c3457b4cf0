package bot_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"twenty48/bot"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
)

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
			r.says(m, "+"+strconv.Itoa(c.points))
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
	r.says(m, "You made 2048", "Game over", "2,048 points", "_new:")
	expect.Equal(t, "empty cells", r.shown(m).Empties(), 0)
	ada.ForceClick(m, arrow.CustomID).Answer()
	r.says(ada.Run("/2048 stats").Reply(), "Made 2048")
}

func TestPlayGoesOnPast2048(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, corner(4, "1024", "1024"), 0), left).Reply()
	m = r.step(ada, m, 12)
	congratulations := 0
	for _, version := range r.History(m) {
		congratulations += strings.Count(version.Text(), "You made 2048")
	}
	expect.Equal(t, "moves that congratulate", congratulations, 10)
	r.says(m, "13 moves", "Next goal: 4096")
	r.says(ada.Click(m, "Share").Notice(), "Made 2048!")

	m = ada.Click(r.plant(ada, corner(4, "65536", "65536"), 0), left).Reply()
	r.says(m, "<:t131072:")
	expect.Equal(t, "stored top tile", r.game(ada).Board.Top().Value(), 131072)
	r.says(ada.Run("/2048 leaderboard").Reply(), "131,072", "`131072`")

	faces := map[string]bool{}
	for _, emoji := range r.Emojis() {
		faces[string(emoji.Image)] = true
	}
	expect.Equal(t, "different faces", len(faces), len(bot.EmojiNames()))
}

func TestUndoDoesNotReroll(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	first := ada.Click(r.plant(ada, corner(8, ".", "2"), 0), left).Reply()
	m := ada.Click(ada.Click(first, "↩️").Reply(), "Yes, undo").Reply()
	expect.Equal(t, "undone", r.shown(m).String(), corner(8, ".", "2"))
	r.restart()
	expect.Equal(t, "the same move again", r.shown(ada.Click(m, left).Reply()), r.shown(first))
	stored, log := r.stored(ada)
	expect.Equal(t, "log", log, "LZL")
	expect.Equal(t, "status", stored.Status, match.Practice)
}
