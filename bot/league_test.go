package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
)

// scoreDaily stores a daily game of the player's with these points, as any release would.
func (r *rig) scoreDaily(p simtest.Player, points int) {
	r.t.Helper()
	r.Advance(time.Millisecond)
	game := expect.Must(engine.NewGameFrom(engine.Seed{1}, expect.Must(engine.ParseBoard(corner(3, "2", "2")))(r.t)))(r.t)
	game.Score = points - 4
	snap := r.snapshot(p)
	today, _ := snap.Server.Contest(match.ModeDaily, r.Now())
	m := match.New(match.GameRef{PlayerID: snap.PlayerID, ID: match.GameID(r.Now().UnixNano())}, match.ModeDaily, game, r.Now(), today.Closes)
	snap.Server.SetDay(&m)
	snap.Player.Name = p.User.Name
	snap.Put(&m, expect.Must(m.Play([]engine.Direction{engine.Left}))(r.t))
	if err := r.store.Commit(r.t.Context(), snap); err != nil {
		r.t.Fatal(err)
	}
}

const showLeague = "/2048 leaderboard period:league"

func TestTheLeagueSumsTheFiveBestDailies(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "role:@Champion")
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	r.pass(untilMonday)
	r.score(eve, 4, 100)
	for i, points := range []int{100, 700, 300, 400, 200, 600, 500} {
		r.scoreDaily(ada, points)
		if i >= 2 {
			r.scoreDaily(bob, 520)
		}
		if i < 6 {
			r.pass(day)
		}
	}
	r.says(eve.Run(showLeague).Reply(), "🥇 bob · **2,600** `5 dailies`", "🥈 ada · **2,500**", "eve has no score here")
	r.says(r.playDaily(r.root), "League: #3 of 3")
	expect.Equal(t, "the result's place", r.root.Run("/2048 daily").Reply().Field("League"), "#3 of 3")
	r.pass(time.Minute)
	r.says(r.channel.Posts()[0], "🥇 bob · **2,600**")

	r.shutDown()
	r.Advance(7 * day) // Monday's daily is two weeks old
	r.start()
	r.settle()
	posts := r.channel.Posts()
	r.says(posts[len(posts)-1], "Week of 11 Jan", "4 members played", "🥇 bob · **2,600**", "🥈 ada · **2,500**", "**4×4** eve", "goes to **eve**")
	r.says(eve.Run("/2048 leaderboard period:champions").Reply(), "bob · **2,600**", "League · Week of 11 Jan")
	r.says(bob.Run("/2048 stats").Reply(), "👑 1-time champion")
	expect.Equal(t, "his export has the title", strings.Contains(string(bob.Run("/2048 export").Reply().Attachments[0].Data), "league of 2027-01-11"), true)
	expect.Equal(t, "holders by default", r.holders(), "eve")
	choose(r.root, r.root.Run("/2048-admin results").Reply(), winnerSelect, render.RoleForLeague).Reply()
	expect.Equal(t, "holders by choice", r.holders(), "bob")
}

func TestTheLeagueIsALeaderboardLikeTheOthers(t *testing.T) {
	r := startRig(t)
	root, players := r.Admin("root"), map[string]simtest.Player{}
	for _, name := range []string{"ada", "bob", "cyd", "dee"} {
		players[name] = r.Player(name)
		r.scoreDaily(players[name], 100)
	}
	root.Click(root.Run("/2048-admin remove user:@ada").Reply(), "Remove").Reply()
	root.Click(root.Run("/2048-admin block user:@bob").Reply(), "Block").Reply()
	players["cyd"].Click(players["cyd"].Run("/2048 forget").Reply(), "Delete").Reply()
	root.Click(root.Run("/2048-admin reset size:3").Reply(), "Reset").Reply()
	r.says(players["dee"].Run(showLeague).Reply(), "dee is #1 of 1")

	root.Run("/2048-admin results timezone:UTC-8").Reply()
	r.Advance(untilMonday) // it is still Sunday there
	r.scoreDaily(players["dee"], 60)
	r.says(root.Run(showLeague).Reply(), "**160**")
	r.Advance(8 * time.Hour)
	r.says(root.Run(showLeague).Reply(), "No scores")
	r.says(root.Run("/2048 leaderboard period:champions").Reply(), "**160**")
	r.scoreDaily(players["dee"], 60)
	root.Click(root.Run("/2048-admin reset").Reply(), "Reset").Reply()
	r.says(root.Run(showLeague).Reply(), "No scores")
	r.says(root.Run("/2048 leaderboard period:champions").Reply(), "No champions")
	r.whispers(root.InDM().Run(showLeague), "needs a server")
}

func TestTheLeagueIsCrownedWhereNobodyLooks(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.playDaily(ada)
	r.pass(untilMonday)
	r.Advance(60 * day)
	r.says(ada.Run("/2048 leaderboard period:champions").Reply(), "League · Week of 4 Jan")
}

func TestAPostsPlayLeadsToAGameThatCounts(t *testing.T) {
	r := startResults(t, "")
	ada := r.Player("ada").In(r.channel)
	r.score(ada, 4, 500)
	r.score(ada, 6, 100)
	expect.Equal(t, "the score of the game resumed", ada.Click(r.live, "Play").Reply().Field("Score"), "500")

	r.pass(untilMonday)
	pressed := ada.Click(r.Current(r.live), "Play")
	r.says(pressed.Reply(), "this week")
	r.Advance(time.Second)
	ada.Click(pressed.Reply(), "Start over").Reply()
	ada.Run("/2048 move moves:ldru*5").Reply()
	r.says(ada.Run("/2048 leaderboard period:week").Reply(), "4×4", "ada is #1 of 1")
}

func TestAListThatIsCutSaysSo(t *testing.T) {
	r := startResults(t, "")
	for i := range 12 {
		r.scoreDaily(r.Player(fmt.Sprint("player", i)), 100)
	}
	r.playDaily(r.root)
	r.whispers(r.root.Run("/2048 daily"), "and 3 more")
	r.pass(time.Minute)
	r.says(r.channel.Posts()[0], "more · Ends")
	r.pass(day)
	r.says(r.channel.Posts()[1], "13 played", " more")
}
