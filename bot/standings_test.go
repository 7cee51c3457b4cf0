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
	expect.Equal(t, "entries", strings.Count(page.Embeds[0].Description, "**#"), 10)
	r.says(page, "**#1** player0 · **900** · tile 4", "**#2** player1", "**#2** player2", "**#4** player3", "**#10**", "Page 1 of 2")
	expect.Equal(t, "own rank", page.Field("Your rank"), "player11 is #12 of 12 with 50")

	r.whispers(players[0].Click(page, "Next"), "Page 2 of 2", "player0 is #1 of 12")
	r.says(r.Current(page), "Page 1 of 2")
	r.says(last.Click(page, "Next").Reply(), "**#10**", "**#12** player11", "Page 2 of 2")
	r.says(last.Click(page, "Previous").Reply(), "Page 1 of 2")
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
	r.says(week, "**#1** bob")
	r.omits(week, "ada")
	r.says(bob.Run("/2048 leaderboard").Reply(), "**#1** ada · **"+r.Current(m).Field("Score"), "**#2** bob")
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
	r.says(m, "**#1** membera ·", "سلمى\u200e ·", persian, flag, "**#8** new ·")
	r.omits(m, "Sam ·", strings.Repeat("\u0301", 5))
	expect.Equal(t, "Sams told apart", strings.Count(m.Text(), "Sam (…"), 2)
}

func TestBestsStayApartAndNamesStayReadable(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 4, 5_000)
	r.score(ada, 5, 90_000)
	expect.Equal(t, "best on the card", r.score(ada, 4, 100).Field("Best"), "5,000")
	r.Server.Leave(ada.User)

	page := bob.Run("/2048 leaderboard size:4").Reply()
	r.says(page, "ada · **5,000**")
	r.omits(page, "90,000", "<@")
	r.says(bob.Run("/2048 leaderboard size:5").Reply(), "ada · **90,000**")
	r.says(r.inNewServer(bob).Run("/2048 leaderboard size:4").Reply(), "No scores yet")
}
