package bot_test

import (
	"testing"

	"twenty48/engine/expect"
	"twenty48/engine/match"
)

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

func TestCommandsGoBackToThePlayersOwnGameWhenATriedOneEnds(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 3)
	r.score(ada, 5, 100)
	review := ada.Run("/2048 review").Reply()
	ada.ClickID(review, review.Buttons()[0].CustomID).Notice()
	r.whispers(ada.Run("/2048 hint"), "position that you are trying from a review")
	r.says(r.finish(ada), "from a review")

	r.says(ada.Click(ada.Run("/2048 hint").Reply(), "Yes, hint").FollowUp(0), "your 5×5 game with a score of 100")
	expect.Equal(t, "size of the game that typing moves", r.shown(ada.Run("/2048 move moves:down").Reply()).Size(), 5)
}
