package bot_test

import (
	"testing"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestThePrivateSettingCoversEveryReply(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ended := ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	ada.Run("/2048 play size:5").Reply()
	ada.Run("/2048 settings private:true").Reply()
	for _, command := range []string{"move moves:ldru", "replay", "leaderboard", "stats"} {
		r.whispers(ada.Run("/2048 " + command))
	}
	expect.Equal(t, "a replay asked for in public is private", ada.Run("/2048 replay private:false").Reply().Private(), false)
	r.whispers(ada.Click(ended, "Play again"), "0 moves")
	r.awaitText(ended, "Game over")
}

func TestAnOldPublicBoardNeverShowsAPrivateGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ended := ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	old := ada.Run("/2048 play size:4").Reply()
	r.step(ada, ada.Run("/2048 play size:4 private:true").Reply(), 3)
	for _, press := range []func() simtest.Interaction{
		func() simtest.Interaction { return ada.Click(ended, "Play again") },
		func() simtest.Interaction { return ada.Click(old, left) },
		func() simtest.Interaction { return ada.Click(old, "New") },
	} {
		expect.Equal(t, "moves shown in private", r.whispers(press()).Field("Moves"), "3")
	}
	r.AwaitIdle()
	now := func(m simulator.Message) simulator.Message {
		return r.AwaitMessage(m, func(simulator.Message) bool { return true })
	}
	expect.Equal(t, "moves shown in public", now(old).Field("Moves")+" "+now(ended).Field("Moves"), "0 1")
}

func TestNothingEscapesTheLimitOnChannels(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	games := r.Server.AddChannel("games")
	r.Server.AddChannelOfType("stage", simulator.StageChannel)
	r.Server.AddChannelOfType("clips", simulator.MediaChannel)
	ended := ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	root.Choose(root.Run("/2048-admin channels").Reply(), "", "#games", "#stage", "#clips").Reply()
	expect.Equal(t, "channels chosen as the picker opens", len(root.Run("/2048-admin channels").Reply().Selects()[0].DefaultValues), 3)

	r.whispers(ada.Click(ended, "Play again"), "0 moves")
	r.whispers(ada.Run("/2048 leaderboard"), "ada")
	r.whispers(ada.Run("/2048 stats"), "ada")
	r.whispers(ada.Run("/2048 duel opponent:@root"), "<#"+games.ID.String()+">", "/2048-admin channels")
	expect.Equal(t, "private where it is allowed", ada.In(games).Run("/2048 leaderboard").Reply().Private(), false)
}

func TestPublicBoardsCanBeLimitedToChannels(t *testing.T) {
	r := startRig(t)
	ada, boss := r.Player("ada"), r.Admin("boss")
	games := r.Server.AddChannel("games")
	inGames := ada.In(games)
	r.plantFinished(ada, 3)
	menu := boss.Choose(r.whispers(boss.Run("/2048-admin channels"), "every channel"), "", "#games").Reply()
	r.says(menu, "<#"+games.ID.String()+">")

	expect.Equal(t, "private in the channel", inGames.Run("/2048 play").Reply().Private(), false)
	expect.Equal(t, "private in its thread", ada.In(games.AddThread("chat")).Run("/2048 play").Reply().Private(), false)
	r.whispers(ada.Run("/2048 move moves:ld"), "ada")
	r.whispers(ada.Run("/2048 replay"), "Replay")
	r.whispers(ada.Run("/2048 duel opponent:@boss"), games.ID.String())
	r.whispers(ada.Run("/2048 play"), games.ID.String())

	boss.Click(menu, "Allow everywhere").Answer()
	expect.Equal(t, "private once allowed again", ada.Run("/2048 play").Reply().Private(), false)
}
