package bot_test

import (
	"testing"

	"twenty48/bot/simulator"
)

func TestABoardNamesItsPlayerAsOthersSeeThem(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada1815")
	r.says(ada.Run("/2048 play").Reply(), "ada1815")
	ada.User.SetDisplayName("Lovelace")
	r.says(ada.Run("/2048 play").Reply(), "Lovelace")
	r.Server.Join(ada.User, simulator.Membership{Nick: "Countess"})
	r.says(ada.Run("/2048 play").Reply(), "Countess")
}
