package bot_test

import (
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/render"
)

func TestShareShowsTheTilesTheScoreAndOnlyATrueBoast(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(bob, 4, 400)
	over := ada.Click(r.plant(ada, lastMove, 500), left).Reply()
	shared := ada.Click(over, "Share").Notice()
	expect.Equal(t, "private", shared.Private(), false)
	expect.Equal(t, "tiles", r.shown(shared), r.shown(over))
	r.says(shared, "ada · 4×4", "516 points", "Server record")
	r.says(bob.Click(shared, "Play").Notice(), "bob · **400**")

	worse := ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	shared = ada.Click(worse, "Share").Notice()
	r.says(shared, "116 points", "Can you beat that?")
	r.omits(shared, "record", "best")

	r.score(bob, 4, 9000)
	shared = ada.Click(over, "Share").Notice()
	r.says(shared, "Personal best")
	r.omits(shared, "record")
}

func TestAPracticeGameIsSharedAsOne(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, corner(4, "1024", "1024"), 0), left).Reply()
	m = ada.Click(ada.Click(m, "↩️").Reply(), "Yes, undo").Reply()
	shared := ada.Click(m, "Share").Notice()
	r.says(shared, "practice")
	r.omits(shared, "2048")
}

func TestASharedContestGameLeadsToItsContest(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.openEvent(r.Admin("root"), "size:3 hours:1")
	for command, name := range map[string]string{"/2048 daily": "Daily · ", "/2048 event": "Event · "} {
		ada.Run(command).Reply()
		over := r.finish(ada)
		expect.Equal(t, "buttons", buttons(over), "Share Leaderboard / Review Replay")
		expect.Equal(t, "buttons when it is opened again", buttons(ada.Run(command).Reply()), "Review Replay / Share")
		shared := ada.Click(over, "Share").Notice()
		expect.Equal(t, "tiles", r.shown(shared), r.shown(over))
		expect.Equal(t, "score", shared.Field("Score"), over.Field("Score"))
		r.whispers(bob.Click(shared, "Play"), name+"**0**")
	}
}

func TestShareObeysTheCooldownTheChannelsAndBlocks(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	over := ada.Click(r.plant(ada, lastMove, 500), left).Reply()
	share := func() simulator.Message {
		ada.Run("/2048 help").Answer() // her last click has been noted by now
		wait(time.Second)
		return ada.Click(over, "Share").Notice()
	}
	expect.Equal(t, "the first is private", share().Private(), false)
	r.says(share(), word("en-US", "cooldown.share"))

	wait(time.Hour)
	games := r.Server.AddChannel("games")
	root.Choose(root.Run("/2048-admin channels").Reply(), "", "#games").Reply()
	refusal := share()
	expect.Equal(t, "private in another channel", refusal.Private(), true)
	r.says(refusal, "<#"+games.ID.String()+">")

	root.Click(root.Run("/2048-admin block user:@ada").Reply(), "Block").Reply()
	r.says(share(), word("en-US", "notice.blocked")[:20])
}

// Before the pad, the buttons of a finished game named no view.
func TestAShareButtonOfAnEarlierReleaseWorks(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 daily").Reply()
	over := r.finish(ada)
	m, _ := r.stored(ada)
	old := render.Control{Verb: "share", Server: m.Scope.Server, Owner: m.User, Game: m.ID}
	expect.Equal(t, "tiles", r.shown(ada.ForceClick(over, old.String()).Notice()), r.shown(over))
}
