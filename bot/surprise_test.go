package bot_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"twenty48/bot/internal/expect"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
)

// lastMove is a 4×4 position in which left scores 16 and ends the game.
const lastMove = "8 8 32 64 / 32 64 128 256 / 64 128 256 512 / 128 256 512 1024"

func TestFastForwardLeavesTheTopTileWhereItIs(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Click(r.plant(ada, ". . . 512 / . . . . / . 2 . . / . . . .", 0), "⏩").Reply()
	expect.Equal(t, "the corner", r.shown(m).At(engine.Cell{Column: 3}).Value(), 512)
	if r.game(ada).Moves == 0 {
		t.Error("nothing was played")
	}
}

func TestTheSecondHalfOfADoubleClickDoesNothing(t *testing.T) {
	r, wait := startGuardedRig(t)
	ada := r.Player("ada")
	asked := ada.Click(r.step(ada, ada.Run("/2048 play").Reply(), 1), "New").Reply()
	r.ignores(ada, asked, "Start over")
	r.ignores(ada, asked, r.legal(asked))
	wait(10 * time.Second)
	m := ada.Click(asked, "Keep playing").Reply()
	r.ignores(ada, m, "⏩")
	expect.Equal(t, "moves after an arrow", r.step(ada, m, 1).Field("Moves"), "2")
	expect.Equal(t, "stored moves", r.game(ada).Moves, 2)
	wait(10 * time.Second)
	r.says(ada.Click(m, "New").Reply(), "start anew?")
}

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
	r.whispers(ada.Click(ended, "New"), "4×4")
	r.says(r.awaitText(ended, "Game over"), "Score")
}

func TestAnOldPublicBoardNeverShowsAPrivateGame(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ended := ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	old := ada.Run("/2048 play size:4").Reply()
	r.step(ada, ada.Run("/2048 play size:4 private:true").Reply(), 3)
	for _, press := range []func() simtest.Interaction{
		func() simtest.Interaction { return ada.Click(ended, "New") },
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

	r.whispers(ada.Click(ended, "New"), "4×4")
	r.whispers(ada.Run("/2048 leaderboard"), "ada")
	r.whispers(ada.Run("/2048 stats"), "ada")
	r.whispers(ada.Run("/2048 duel opponent:@root"), "<#"+games.ID.String()+">", "/2048-admin channels")
	expect.Equal(t, "private where it is allowed", ada.In(games).Run("/2048 leaderboard").Reply().Private(), false)
}

func TestASmallBoardHasAGoalThatFits(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.says(ada.Run("/2048 play size:3").Reply(), "reach 256")
	r.says(ada.Run("/2048 play size:4").Reply(), "reach 2048")
}

func TestStatsKeepPracticeApart(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.plant(ada, lastMove, 5000)
	ada.Run("/2048 hint").Reply()
	ada.Click(m, left).Reply()
	stats := ada.Run("/2048 stats").Reply()
	expect.Equal(t, "games, charts", stats.Field("Games")+strings.Repeat(" chart", len(stats.Attachments)), "0")
	r.says(stats, "ranked play", "unranked, up to 5,016")

	ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	stats = ada.Run("/2048 stats").Reply()
	r.says(stats, "Ranked scores of 1 recent 4×4 game, the latest 116")
	expect.Equal(t, "alt text", stats.Attachments[0].Description, "A bar chart of ranked scores, oldest first: 116.")
}

func TestAResetLeavesADailyItsScoreAndStreak(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	ada.Run("/2048 daily").Reply()
	yesterday := r.finish(ada)
	r.Advance(day)
	solo := r.score(ada, 4, 100)
	ada.Run("/2048 daily").Reply()
	root.Click(root.Run("/2048-admin reset").Reply(), "Reset").Reply()
	m := r.finish(ada)
	shared := ada.Click(m, "Share").Notice()
	expect.Equal(t, "the card", shared.Field("Score")+", "+shared.Field("Rank")+", "+shared.Field("Streak"), m.Field("Score")+", unranked, 2 days")
	expect.Equal(t, "yesterday's streak", ada.Click(yesterday, "Standings").Notice().Field("Streak"), "1 day")
	r.says(r.step(ada, solo, 1), "unranked", "**New** starts a ranked game")
}

func TestTheSpokenThemeSaysOnlyWhatHappened(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 settings theme:spoken").Reply()
	m := ada.Click(r.plant(ada, "2 2 4 8 / 8 16 32 64 / 64 128 256 512 / . . . .", 0), "Left").Reply()
	r.says(m, "Moved left.")
	m = ada.Click(m, "Fast-forward").Reply()
	r.says(m, "Nothing moved.")
	asked := ada.Click(m, "New").Reply()
	if !strings.HasPrefix(asked.Content, "End this game and start anew?") {
		t.Errorf("the question does not come first:\n%s", asked.Content)
	}
	for _, later := range []simulator.Message{m, asked, ada.Click(asked, "Keep playing").Reply(), ada.Run("/2048 play").Reply()} {
		r.omits(later, "Moved ")
	}
}

func TestEveryRankedNameCanBeRead(t *testing.T) {
	r := startRig(t)
	const persian, flag = "می\u200cخواهم", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
	var last simtest.Player
	for i, nick := range []string{"\u3164\u2800", "سلمى", persian, flag, "Sam", "Sam", "Z" + strings.Repeat("\u0301", 30), "old"} {
		last = r.Player("member" + string(rune('a'+i)))
		r.Server.Join(last.User, simulator.Membership{Nick: nick})
		r.score(last, 4, 1000-8*i)
	}
	r.Server.Join(last.User, simulator.Membership{Nick: "new"})
	m := last.Run("/2048 leaderboard").Reply()
	r.says(m, "**#1** membera ·", "سلمى\u200e ·", persian, flag, "**#8** new ·")
	r.omits(m, "Sam ·", strings.Repeat("\u0301", 5))
	expect.Equal(t, "Sams told apart", strings.Count(m.Text(), "Sam (…"), 2)
}

func TestTheEndShowsRankAndRecordAndOffersAReplay(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.score(r.Player("bob"), 4, 9000)
	m := ada.Click(r.plant(ada, lastMove, 500), left).Reply()
	r.says(m, "New record!", "#2 of 2")
	expect.Equal(t, "replayed", ada.Click(m, "Replay").Notice().Attachments[0].Filename, "replay.gif")
	m = ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	r.says(m, "Your best is #2 of 2")
	r.omits(m, "record")

	r.score(ada, 3, 700)
	ada.Run("/2048 hint").Reply()
	r.omits(r.finish(ada), "record")
}

func TestTheTextThemeFitsAPhone(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 settings theme:text").Reply()
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		for _, tiles := range [][]string{{"512", "2"}, {"16384", "1024"}, {"131072", "65536"}} {
			for line := range strings.SplitSeq(r.plant(ada, corner(size, tiles...), 0).Content, "\n") {
				if utf8.RuneCountInString(line) > 32 {
					t.Errorf("size %d: %q is too wide", size, line)
				}
			}
		}
	}
	r.says(r.plant(ada, corner(4, "16384"), 0), "16384")
	r.says(r.plant(ada, corner(8, "131072", "16384", "512"), 0), "2¹⁷ 16k 512   .")
}

func TestSettingsChangeInPlace(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := ada.Run("/2048 settings").Reply()
	for i, value := range []string{"reactions", "private", "spoken"} {
		m = ada.Choose(m, m.Selects()[i].CustomID, value).Reply()
	}
	expect.Equal(t, "settings", m.Field("Controls")+" "+m.Field("Boards")+" "+m.Field("Theme"), "reactions private spoken")
	r.whispers(ada.Run("/2048 play"), "Row 1")
	r.whispers(ada.ForceClick(m, m.Selects()[0].CustomID, "mind"), "not a value")
}

func TestACooldownGivesItsReason(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 1000
	r.start()
	ada := r.Player("ada")
	r.whispers(ada.Run("/2048 replay"), "no finished game")
	ada.Click(r.plant(ada, lastMove, 100), left).Reply()
	expect.Equal(t, "pictures after a failed attempt", len(ada.Run("/2048 replay").Reply().Attachments), 1)
	r.whispers(ada.Run("/2048 replay"), "just had a replay", "seconds")
}
