package bot_test

import "testing"

func TestARightClickOffersADuelAndStats(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(bob, 4, 1000)
	r.says(ada.RunOn(bob.User, "Stats at 2048").Reply(), "bob · Stats", "1,000")
	r.whispers(ada.RunOn(ada.User, "Duel at 2048"), "A duel takes two")
	card := ada.RunOn(bob.User, "Duel at 2048").Reply()
	r.says(card, "**ada** challenges **bob**")
	r.says(bob.Click(card, "Accept").Reply(), "Game on")
}
