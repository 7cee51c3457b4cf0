package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestLeaderboardPagesSharedRanksAndOwnRank(t *testing.T) {
	r := startRig(t)
	var players []simtest.Player
	for i, points := range []int{900, 800, 800, 700, 600, 500, 400, 300, 200, 100, 100, 50} {
		players = append(players, r.Player(fmt.Sprint("player", i)))
		r.score(players[i], 4, points)
	}
	last := players[11]
	page := last.Run("/2048 leaderboard").Reply()
	expect.Equal(t, "entries", strings.Count(page.Embeds[0].Description, "player"), 10)
	r.says(page, "🥇 player0 · **900** `4`", "🥈 player1", "🥈 player2", "**#4** player3", "**#10**", "player11 is #12 of 12 with 50")

	r.whispers(players[0].Click(page, "Next"), "**#12** player11", "player0 is #1 of 12")
	r.says(r.Current(page), "🥇 player0")
	r.says(last.Click(page, "Next").Reply(), "**#10**", "**#12** player11")
	r.says(last.Click(page, "Previous").Reply(), "🥇 player0")
}

func TestALeaderboardsMenusLeadToTheOthers(t *testing.T) {
	const periodMenu, sizeMenu = 0, 1
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 5, 700)
	r.score(ada, 4, 300)
	r.scoreDaily(bob, 120)
	page := ada.Run("/2048 leaderboard").Reply()
	pick := func(menu int, value string) simulator.Message {
		return choose(ada, r.Current(page), menu, value).Reply()
	}
	r.says(pick(sizeMenu, "5"), "All time · 5×5", "**700**")
	r.says(pick(periodMenu, "week"), "This week · 5×5", "**700**", "Ends <t:")
	league := pick(periodMenu, "league")
	r.says(league, "🥇 bob · **120** `1 daily`", "ada has no score here")
	expect.Equal(t, "the league's menus", len(league.Selects()), 1)
	r.whispers(choose(bob, league, periodMenu, "daily"), "Today's daily", "bob is #1 of 1")

	r.Advance(untilMonday + time.Minute)
	last := pick(periodMenu, "lastleague")
	r.says(last, "Last week's league", "🥇 bob · **120**")
	r.omits(last, "Ends")
	r.says(pick(periodMenu, "lastweek"), "Last week · 4×4", "**300**")
	r.says(pick(periodMenu, "champions"), "**700**", "**300**", "**120**", "ada has 2 titles")
	r.omits(pick(sizeMenu, "5"), "**300**")
	r.says(pick(sizeMenu, "0"), "**300**")
	r.says(bob.Run("/2048 leaderboard period:lastleague").Reply(), "🥇 bob · **120**")
}

func TestAGameBelongsToTheWeekItBeganIn(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	m := r.plant(ada, corner(4, "2", "2", "4"), 1000)
	m = ada.Click(m, left).Reply()
	r.Advance(4 * 24 * time.Hour) // Sunday
	r.says(bob.Run("/2048 leaderboard period:week").Reply(), "1,004")
	r.Advance(13 * time.Hour) // Monday
	ada.Click(m, left).Answer()
	r.score(bob, 4, 20)
	week := bob.Run("/2048 leaderboard period:week").Reply()
	r.says(week, "🥇 bob")
	r.omits(week, "ada")
	r.says(bob.Run("/2048 leaderboard").Reply(), "🥇 ada · **"+r.Current(m).Field("Score"), "🥈 bob")
}

func TestInADMTheLeaderboardIsPersonalBests(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.says(ada.InDM().Run("/2048 leaderboard").Reply(), "No scores yet")
	r.score(ada, 4, 3000)
	r.score(ada.InDM(), 4, 200)
	r.score(ada.InDM(), 6, 700)
	r.score(r.Player("bob"), 4, 9000)
	bests := ada.InDM().Run("/2048 leaderboard").Reply()
	r.says(bests, "Personal bests", "4×4 · **3,000**", "6×6 · **700**")
	r.omits(bests, "9,000", "200")
	r.omits(ada.InDM().Run("/2048 leaderboard size:6").Reply(), "4×4")
}

func TestNamesStayText(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.Server.Join(ada.User, simulator.Membership{Nick: "@everyone **[x](https://e.co)\u202e"})
	const escaped = `\@everyone \*\*\[x\](https\:\/\/e.co)`
	r.score(ada, 4, 100)
	page := bob.Run("/2048 leaderboard").Reply()
	r.says(page, escaped+" · ")
	r.says(ada.Run("/2048 duel opponent:@bob").Reply(), "**"+escaped+"**")
	expect.Equal(t, "pings", len(r.Pings()), 1)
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
	r.says(m, "🥇 membera ·", "سلمى\u200e ·", persian, flag, "**#8** new ·")
	r.omits(m, "Sam ·", strings.Repeat("\u0301", 5))
	expect.Equal(t, "Sams told apart", strings.Count(m.Text(), "Sam (…"), 2)
}

func TestBestsStayApartAndNamesStayReadable(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 4, 5_000)
	r.score(ada, 5, 90_000)
	r.score(ada, 4, 100)
	r.Server.Leave(ada.User)

	page := bob.Run("/2048 leaderboard size:4").Reply()
	r.says(page, "ada · **5,000**")
	r.omits(page, "90,000", "<@")
	r.says(bob.Run("/2048 leaderboard size:5").Reply(), "ada · **90,000**")
	r.says(r.inNewServer(bob).Run("/2048 leaderboard size:4").Reply(), "No scores yet")
}
