package bot_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"twenty48/bot/internal/expect"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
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

func TestStatsSumUpAPlayer(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	empty := ada.Run("/2048 stats").Reply()
	expect.Equal(t, "a newcomer's games", empty.Field("Games"), "0")
	expect.Equal(t, "a newcomer's charts", len(empty.Attachments), 0)

	r.score(bob, 4, 9000)
	ada.Click(r.plant(ada, corner(4, "1024", "1024"), 1000), left).Answer()
	r.score(ada, 4, 100)
	r.score(ada, 5, 300)
	r.step(ada, ada.Run("/2048 daily").Reply(), 1)
	stats := bob.Run("/2048 stats user:@ada").Reply()
	for name, want := range map[string]string{
		"Games": "4", "Wins": "1", "Top tile": "2048", "Daily streak": "1 day", "Duels": "0 won, 0 lost, 0 drawn",
		"Bests": "4×4 · **3,048** · tile 2048 · rank #2\n5×5 · **300** · tile 4 · rank #1",
	} {
		expect.Equal(t, name, stats.Field(name), want)
	}
	expect.Must(png.Decode(bytes.NewReader(stats.Attachments[0].Data)))(t)
}
