package bot_test

import (
	"strconv"
	"strings"
	"testing"

	"twenty48/engine/expect"
)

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
	r.says(typed, pressed.Field("Moves")+" of 10 played")
	expect.Equal(t, "moves after a click on the reply", r.step(ada, typed, 1).Field("Moves"), strconv.Itoa(r.game(bob).Moves+1))
}

func TestTypedMovesKeepAPrivateGamePrivate(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.whispers(ada.Run("/2048 play private:true"))
	r.whispers(ada.Run("/2048 move moves:ldr"), "ada")
	expect.Equal(t, "a newcomer's reply is private", bob.Run("/2048 move moves:ldr").Reply().Private(), false)
}

func TestBadTypedMovesPlayNothing(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 play").Reply()
	for moves, cause := range map[string]string{
		"ld wasd":                   "WASD",
		"left sideways":             "“sideways” isn't a move",
		"ld*51":                     "over 100",
		"ld*":                       "isn't a repeat",
		",":                         "no moves",
		"l @everyone":               `\@everyone`,
		"l https://a.example/**b**": `https\:\/\/a.example\/\*\*b\*\*`,
		strings.Repeat("x", 2000):   "…” isn't a move",
	} {
		r.whispers(ada.Run("/2048 move moves:"+moves), cause, "Nothing was played")
	}
	expect.Equal(t, "actions", r.game(ada).Actions, 0)
	expect.Equal(t, "pings", len(r.Pings()), 0)
}
