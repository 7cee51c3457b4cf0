package bot_test

import (
	"testing"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestAdminCommandsAreCheckedInTheHandler(t *testing.T) {
	r := startRig(t)
	ada, boss := r.Player("ada"), r.Admin("boss")
	r.score(ada, 4, 100)
	r.Server.OpenCommand("2048-admin")
	for _, command := range []string{"remove user:@ada", "reset", "channels"} {
		r.whispers(ada.Run("/2048-admin "+command), "Manage Server")
	}
	question, menu := boss.Run("/2048-admin reset").Reply(), boss.Run("/2048-admin channels").Reply()
	r.Server.Join(boss.User, simulator.Membership{})
	r.whispers(boss.Click(question, "Reset"), "Manage Server")
	r.whispers(boss.Choose(menu, "", "#general"), "Manage Server")
	r.says(ada.Run("/2048 leaderboard").Reply(), "**100**")
}

func TestAnAdminRemovesOnePlayersScores(t *testing.T) {
	r := startRig(t)
	ada, bob, boss := r.Player("ada"), r.Player("bob"), r.Admin("boss")
	elsewhere := r.inNewServer(ada)
	r.playEverything(ada, bob)
	r.score(bob, 4, 50)
	r.score(elsewhere, 4, 70)
	r.says(boss.Click(boss.Run("/2048-admin remove user:@boss").Reply(), "Remove").Reply(), "no scores")
	r.says(boss.Click(boss.Run("/2048-admin remove user:@ada").Reply(), "Remove").Reply(), "Removed")

	ada.Run("/2048 move moves:ldru*10").Reply()
	for _, options := range []string{"size:4", "size:4 period:week", "size:3", "period:daily"} {
		r.omits(bob.Run("/2048 leaderboard "+options).Reply(), "ada")
	}
	r.omits(ada.Run("/2048 stats").Reply(), "ranked game", "daily streak", "Best scores")
	expect.Equal(t, "duels", len(expect.Must(r.store.Duels(t.Context(), playerIDOf(bob)))(t)), 0)
	r.says(elsewhere.Run("/2048 leaderboard").Reply(), "**70**")
	r.score(ada, 4, 20)
	r.says(bob.Run("/2048 leaderboard size:4").Reply(), "🥇 bob", "🥈 ada · **20**")
}

func TestAResetAsksAndOldGamesDoNotComeBack(t *testing.T) {
	r := startRig(t)
	ada, boss := r.Player("ada"), r.Admin("boss")
	r.step(ada, ada.Run("/2048 daily").Reply(), safeMoves)
	r.score(ada, 5, 900)
	r.score(ada, 4, 500)
	board := func(options string) simulator.Message { return boss.Run("/2048 leaderboard " + options).Reply() }

	question := r.whispers(boss.Run("/2048-admin reset size:4"), "4×4")
	r.says(board("size:4"), "500")
	r.says(boss.Click(question, "Reset").Reply(), "4×4 leaderboards, bests and weekly champions are cleared")
	ada.Run("/2048 move moves:ldru*10").Reply()
	r.says(board("size:4"), "No scores yet")
	r.says(board("size:4 period:week"), "No scores yet")
	r.says(board("size:5"), "900")
	r.says(board("period:daily"), "ada")
	r.omits(r.score(ada, 4, 40), "your best")
	r.says(board("size:4"), "**40**")

	boss.Click(boss.Run("/2048-admin reset").Reply(), "Reset").Answer()
	for _, options := range []string{"size:4", "size:5", "period:daily"} {
		r.says(board(options), "No scores yet")
	}
}

func TestAResetWhoseReplyIsLostIsNotDenied(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	admin := r.Admin("ada")
	r.score(admin, 4, 100)
	question := admin.Run("/2048-admin reset").Reply()
	r.whispers(r.loseReplyAndRedis(func() simtest.Interaction { return admin.Click(question, "Reset") }), "may not have counted")
	expect.Equal(t, "tables", r.traces(":top:"), "")
}

func TestABlockOutlastsForgetting(t *testing.T) {
	r := startRig(t)
	cheat, bob, mod := r.Player("ch*eat\\"), r.Player("bob"), r.moderator("mod")
	r.score(cheat, 4, 9000)
	asked := r.whispers(mod.Run("/2048-admin block user:@ch*eat\\"), "Block **ch\\*eat\\\\**")
	r.says(bob.Run("/2048 leaderboard").Reply(), "9,000")
	r.says(mod.Click(asked, "Block").Reply(), "Blocked **ch\\*eat\\\\**")
	r.whispers(mod.Run("/2048-admin reset"), "Manage Server")

	for range 2 {
		r.says(cheat.Run("/2048 play size:5").Reply(), "blocked")
		cheat.Run("/2048 move moves:ldru*10").Reply()
		r.omits(bob.Run("/2048 leaderboard size:5").Reply(), "eat")
		r.whispers(cheat.Run("/2048 daily"), "blocked you")
		r.whispers(cheat.Run("/2048 duel opponent:@bob"), "blocked you")
		r.whispers(bob.Run("/2048 duel opponent:@ch*eat\\"), "can't duel")
		cheat.Click(cheat.Run("/2048 forget").Reply(), "Delete").Reply()
	}
	r.omits(bob.Run("/2048 leaderboard").Reply(), "9,000")
	r.whispers(mod.Run("/2048-admin unblock user:@ch*eat\\"), "Unblocked")
	r.score(cheat, 4, 100)
	r.says(bob.Run("/2048 leaderboard").Reply(), "**100**")
}
