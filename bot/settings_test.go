package bot_test

import (
	"testing"

	"twenty48/engine/expect"
)

func TestSettingsChangeInPlace(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Run("/2048 settings").Reply()
	for i, value := range []string{"reactions", "private", "spoken"} {
		m = ada.Choose(m, m.Selects()[i].CustomID, value).Reply()
	}
	expect.Equal(t, "settings", m.Field("Controls")+" "+m.Field("Boards")+" "+m.Field("Theme"), "reactions private spoken")
	r.whispers(ada.Run("/2048 play"), "Row 1")
	r.whispers(ada.ForceClick(m, m.Selects()[0].CustomID, "mind"), "from the list")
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
	expect.Equal(t, "buttons of a reaction board", buttons(ada.Run("/2048 play").Reply()), "↩️ ⏩ / Hint New")
}
