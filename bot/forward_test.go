package bot_test

import (
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

func TestFastForwardShowsWhenItWouldPlayAndSaysWhyNot(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	style := func(m simulator.Message) int { button, _ := m.Button("⏩"); return button.Style }
	const grey, green = 2, 3

	m := r.plant(ada, corner(4, "2", "2"), 0)
	expect.Equal(t, "its colour on an open board", style(m), green)
	r.says(ada.Click(m, "⏩").Reply(), "routine move")
	for position, reason := range map[string]string{
		"2 4 8 16 / 4 8 16 32 / 2 . . . / . . . .": "Needs 8 empty cells",
		corner(4, "128", "128"):                    "big merge is yours",
		"64 . . . / 32 . . . / 16 . . . / 8 . . .": "mind the corner",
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

func TestFastForwardLeavesTheTopTileWhereItIs(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, ". . . 512 / . . . . / . 2 . . / . . . .", 0), "⏩").Reply()
	expect.Equal(t, "the corner", r.shown(m).At(engine.Cell{Column: 3}).Value(), 512)
	if r.game(ada).Moves == 0 {
		t.Error("nothing was played")
	}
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
	expect.Equal(t, "counted", stored.Counted.Score, stored.Game.Score)

	const crowded = "2 4 8 / 16 32 . / . . ."
	m = ada.Click(r.plant(ada, crowded, 0), "⏩").Reply()
	expect.Equal(t, "a crowded board", r.shown(m).String(), crowded)
}
