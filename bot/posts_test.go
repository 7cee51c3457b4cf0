package bot_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// untilMonday runs from the rig's Wednesday noon to just after the week's end in UTC.
const untilMonday = 4*day + 12*time.Hour + time.Minute

// resultsRig is a running bot whose server has results posted in a channel of their own.
type resultsRig struct {
	*rig
	root    simtest.Player
	channel *simulator.Channel
	role    *simulator.Role
	live    simulator.Message
}

func startResults(t *testing.T, options string) *resultsRig {
	t.Helper()
	r := &resultsRig{rig: startRig(t)}
	r.root, r.channel = r.Owner("root"), r.Server.AddChannel("results")
	r.role = r.Server.AddRole("Champion", simulator.RoleTraits{})
	r.Server.BotRole().SetPermissions(simulator.ManageRoles)
	r.whispers(r.root.Run("/2048-admin results channel:#results "+options), "<#"+r.channel.ID.String()+">")
	r.live = r.AwaitPosts(r.channel, 1)[0]
	// Most tests win the role with a solo game, as in a server that chose it before the league had it.
	expect.Must(r.store.UpdateSetup(t.Context(), playerIDOf(r.root).Scope, func(s *match.Setup) { s.RoleForLeague = false }))(t)
	return r
}

// settle waits until the bot has done all that is due.
func (r *rig) settle() {
	r.t.Helper()
	app := r.Bot().ID.String()
	r.eventually("nothing to be due", func() bool {
		pipe := r.client.TxPipeline()
		due := pipe.ZCount(r.t.Context(), "t48:{servers}:due:"+app, "-inf", strconv.FormatInt(r.config.Now().UnixMilli(), 10))
		claimed := pipe.ZCard(r.t.Context(), "t48:{servers}:claimed:"+app)
		expect.Must(pipe.Exec(r.t.Context()))(r.t)
		return due.Val()+claimed.Val() == 0
	})
}

func (r *rig) pass(d time.Duration) {
	r.t.Helper()
	r.Advance(d)
	r.settle()
}

func (r *rig) playDaily(p simtest.Player) simulator.Message {
	r.t.Helper()
	p.Run("/2048 daily").Reply()
	return r.finish(p)
}

// headings names a channel's posts in order, and a morning post by its date.
func headings(channel *simulator.Channel) string {
	var titles []string
	for _, post := range channel.Posts() {
		title := post.Embeds[0].Title
		if number := 0; strings.HasPrefix(title, "🧩") {
			_, _ = fmt.Sscanf(title, "🧩 #%d", &number) // a wrong number shows as a wrong date
			title = match.PuzzleDay(number).Start().Format("2 Jan")
		}
		titles = append(titles, title)
	}
	return strings.Join(titles, " | ")
}

// lastPost is the channel's newest post that has a text.
func (r *resultsRig) lastPost(text string) simulator.Message {
	r.t.Helper()
	for _, post := range slices.Backward(r.channel.Posts()) {
		if strings.Contains(post.Text(), text) {
			return post
		}
	}
	r.t.Fatalf("no post has %q among %s", text, headings(r.channel))
	return simulator.Message{}
}

func (r *resultsRig) holders() (names string) {
	for _, holder := range r.role.Holders() {
		names += holder.Name
	}
	return names
}

func TestAWeekInAServer(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "role:@Champion")
	ada, bob := r.Player("ada"), r.Player("@everyone")
	r.score(ada, 4, 500)
	r.score(bob, 4, 300)
	r.score(bob, 5, 900)
	r.playDaily(ada)
	r.pass(time.Minute)
	r.says(r.channel.Posts()[0], " ada · **500**", "5×5 · \\@everyone", "🥇 ada")

	r.pass(day)
	r.playDaily(bob)
	r.pass(day)
	second := r.channel.Posts()[2]
	r.says(second, "🥇 \\@everyone", "streak: 2 days")
	r.whispers(ada.In(r.channel).Click(second, "Daily game"), "8 Jan")
	old := render.Control{Verb: render.VerbReviewDay, Server: playerIDOf(ada).Scope.Server, Day: match.DayOf(r.Now()) - 1}
	r.whispers(bob.In(r.channel).ForceClick(second, old.String()), "Review")

	r.pass(untilMonday - 2*day)
	expect.Equal(t, "posts", headings(r.channel), "🏆 This week · 4×4 | 7 Jan | 8 Jan | 🏆 Week of 4 Jan 2027 | 11 Jan")
	r.says(r.channel.Posts()[3], "**4×4** ada · **500**", "**5×5** \\@everyone · **900**")
	r.says(r.channel.Posts()[0], "No scores yet")
	expect.Equal(t, "the role's holders", r.holders(), "ada")
	for _, post := range r.channel.Posts() {
		expect.Equal(t, "pings", len(r.Pinged(post)), 0)
	}

	r.score(bob, 4, 100)
	r.pass(7 * day)
	expect.Equal(t, "the role's holders a week on", r.holders(), "@everyone")
	bob.Click(bob.Run("/2048 forget").Reply(), "Delete").Reply()
	r.eventually("the role to be taken back", func() bool { return r.holders() == "" })
	r.omits(ada.Run("/2048 leaderboard period:champions").Reply(), "everyone")
	r.pass(7 * day)
	r.pass(7 * day)
	expect.Equal(t, "keys of the schedule for an idle server", len(r.client.Keys(t.Context(), "t48:{servers}:due:*").Val()), 0)
}

func TestWinnersLastInAServerThatPostsNothing(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 4, 500)
	late := r.score(bob, 4, 496)
	r.pass(untilMonday)
	r.step(bob, late, 30)
	r.says(bob.Run("/2048 leaderboard period:lastweek").Reply(), "🥇 ada · **500**", "🥈 bob · **496**")
	r.score(bob, 5, 100)
	r.pass(7 * day)
	r.pass(60 * day)
	text := ada.Run("/2048 leaderboard period:champions").Reply().Text()
	if newer, older := strings.Index(text, "Week of 11 Jan"), strings.Index(text, "Week of 4 Jan"); newer < 0 || older < newer {
		t.Errorf("the champions are not listed newest first:\n%s", text)
	}
	r.says(ada.Run("/2048 stats").Reply(), "👑 1-time champion")
	expect.Equal(t, "posts", len(r.Calls(simulator.CreateMessage)), 0)
}

func TestTheLiveLeaderboardKeepsItsPaceAndComesBack(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "")
	ada := r.Player("ada")
	for i := range 12 {
		r.score(ada, 4, 100*(i+1))
		r.pass(15 * time.Second)
	}
	if edits := r.channel.Posts()[0].Edits; edits < 2 || edits > 4 {
		t.Errorf("%d edits in three minutes", edits)
	}
	r.pass(time.Minute)
	r.says(r.channel.Posts()[0], "**1,200**")
	r.whispers(ada.In(r.channel).Click(r.channel.Posts()[0], "My rank"), "ada is #1 of 1")

	r.Delete(r.live)
	r.score(ada, 4, 5000)
	r.pass(time.Minute)
	r.says(r.AwaitPosts(r.channel, 1)[0], "**5,000**")

	other := r.Server.AddChannel("other")
	r.root.Run("/2048-admin results channel:#other").Reply()
	expect.Equal(t, "posts after a move", headings(r.channel)+" / "+headings(other), " / 🏆 This week · 4×4")
	r.whispers(r.root.Run("/2048-admin results off:true"), "winner's role are off")
	expect.Equal(t, "posts once it is off", headings(other), "")
}

func TestAChannelIsTriedAtOnce(t *testing.T) {
	r := startResults(t, "")
	closed := r.Server.AddChannel("closed")
	all := simulator.ViewChannel | simulator.SendMessages | simulator.EmbedLinks
	for name, missing := range map[string]simulator.Permissions{"View Channel": simulator.ViewChannel, "Send Messages": simulator.SendMessages, "Embed Links": simulator.EmbedLinks} {
		closed.SetAppPermissions(all &^ missing)
		m := r.whispers(r.root.Run("/2048-admin results channel:#closed"), "Nothing changed")
		expect.Equal(t, "the permission named", strings.Split(m.Content, "**")[1], name)
	}
	expect.Equal(t, "posts", headings(closed)+" / "+headings(r.channel), " / 🏆 This week · 4×4")
	r.omits(r.whispers(r.root.Run("/2048-admin results"), "<#"+r.channel.ID.String()+">"), "Paused")
}

func TestALostPermissionPausesAndIsToldOnce(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "")
	ada := r.Player("ada")
	r.playDaily(ada)
	r.pass(time.Minute)
	r.channel.SetAppPermissions(0)
	r.pass(day)
	tried := len(r.Calls(simulator.CreateMessage)) + len(r.Calls(simulator.EditMessage))
	for i := range 5 {
		r.score(ada, 4, 100*(i+1))
		r.pass(time.Minute)
	}
	expect.Equal(t, "calls while paused", len(r.Calls(simulator.CreateMessage))+len(r.Calls(simulator.EditMessage)), tried)
	r.says(r.root.Run("/2048 help").FollowUp(0), "can't post", "View Channel")

	r.channel.SetAppPermissions(simulator.ViewChannel | simulator.SendMessages | simulator.EmbedLinks)
	r.omits(r.root.Run("/2048-admin results").Reply(), "Paused")
	expect.Equal(t, "posts", headings(r.channel), "🏆 This week · 4×4 | 7 Jan")
	expect.Equal(t, "follow-ups", len(r.Calls(simulator.CreateFollowUp)), 1)
}

func TestAPostSurvivesAStopAtItsWorstMoment(t *testing.T) {
	r := startResults(t, "")
	r.playDaily(r.Player("ada"))
	r.pass(time.Minute)
	var posted atomic.Bool
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route != simulator.CreateMessage {
			return simulator.Fault{}
		}
		return simulator.Fault{Status: http.StatusBadGateway, Applied: !posted.Swap(true)}
	})
	r.Advance(day)
	r.AwaitPosts(r.channel, 2)
	r.shutDown()
	r.SetFaults(nil)
	r.Advance(time.Hour) // the nonce is long forgotten
	r.start()
	r.settle()
	expect.Equal(t, "posts", headings(r.channel), "🏆 This week · 4×4 | 7 Jan")
}

func TestTwoProcessesPostOnceAndOnlyTheLatest(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "")
	ada := r.Player("ada")
	r.channel.SetAppPermissions(0) // nothing can be posted, as in a downtime, but games can be played
	for range 9 {
		r.playDaily(ada)
		r.score(ada, 4, 100)
		r.pass(day)
	}
	r.shutDown()
	r.channel.SetAppPermissions(simulator.ViewChannel | simulator.SendMessages | simulator.EmbedLinks)
	r.start()
	r.overlap(0)
	r.pass(3 * day)
	expect.Equal(t, "posts", headings(r.channel), "🏆 This week · 4×4 | 🏆 Week of 11 Jan 2027 | 18 Jan")
}

func TestARoleIsRefusedUnlessItIsHarmless(t *testing.T) {
	r := startRig(t)
	root, admin := r.Owner("root"), r.Admin("admin")
	r.Server.AddRole("Champion", simulator.RoleTraits{})
	r.Server.AddRole("Mods", simulator.RoleTraits{Permissions: simulator.ModerateMembers})
	r.Server.AddRole("High", simulator.RoleTraits{Position: 20})
	r.whispers(admin.Run("/2048-admin results role:@Champion"), "You need Manage Roles")
	asked := r.whispers(root.Run("/2048-admin results role:@Champion"), "Manage Roles")
	if link := asked.Buttons()[0].URL; !strings.Contains(link, "permissions=268520512") {
		t.Errorf("the link is %s", link)
	}
	r.Server.BotRole().SetPermissions(simulator.ManageRoles)
	r.whispers(root.Run("/2048-admin results role:@Mods"), "**Timeout Members**")
	r.whispers(root.Run("/2048-admin results role:@High"), "Drag my role above")
	expect.Equal(t, "the role", root.Run("/2048-admin results").Reply().Field("Winner's role"), "")
}

func TestARoleThatGainsPowersIsNotGiven(t *testing.T) {
	r := startResults(t, "role:@Champion")
	r.score(r.Player("ada"), 4, 100)
	r.role.SetPermissions(simulator.ModerateMembers)
	r.pass(untilMonday)
	expect.Equal(t, "holders", r.holders(), "")
	r.says(r.root.Run("/2048 help").FollowUp(0), "**Timeout Members**")
}

func TestDaysTurnAtTheServersMidnight(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	expect.Equal(t, "the first suggestion", root.Suggest("/2048-admin results timezone:los")[0].Name, "America/Los_Angeles")
	r.whispers(root.Run("/2048-admin results timezone:Mars"), "Which time zone")
	r.playDaily(ada)
	r.whispers(root.Run("/2048-admin results timezone:america/los_angeles"), "Angeles")
	r.whispers(ada.Run("/2048 daily"), "Daily · 6 Jan", "Next daily")

	r.Advance(35 * time.Hour) // Thursday, 15:00 there
	r.says(r.playDaily(ada), "Daily · 7 Jan")
	r.Advance(2 * time.Hour) // past midnight in UTC
	r.whispers(ada.Run("/2048 daily"), "Daily · 7 Jan", "Next daily")
	r.Advance(day) // Friday, 17:00
	r.says(r.playDaily(ada), "Daily · 8 Jan")
	r.says(ada.Run("/2048 stats").Reply(), "3-day daily streak")

	r.Advance(2 * day) // Sunday evening, and Monday in UTC
	r.score(ada, 4, 100)
	r.says(ada.Run("/2048 leaderboard period:week").Reply(), "**100**")
	r.pass(8 * time.Hour)
	r.says(ada.Run("/2048 leaderboard period:champions").Reply(), "Week of 4 Jan")
	stored, _ := r.stored(ada)
	expect.Equal(t, "the game's day", stored.Day(), match.DayOf(stored.Started)-1)
}

func TestOldTitlesAreListedButNotReadByEveryRun(t *testing.T) {
	r := startResults(t, "")
	ada := r.Player("ada")
	r.score(ada, 4, 100)
	id := playerIDOf(ada)
	expect.Must(r.store.UpdateSeason(t.Context(), id.Scope, func(s *season.Season) {
		for week := range match.Day(50) {
			s.Titles = append(s.Titles, season.Title{User: id.User, Size: 4, Day: match.DayOf(r.Now()).Monday() - 7*(60-week)})
		}
	}))(t)
	r.pass(untilMonday)
	expect.Equal(t, "titles that a run reads", len(expect.Must(r.store.ServerState(t.Context(), id.Scope, r.Now()))(t).Season.Titles), 1)
	r.says(ada.Run("/2048 stats").Reply(), "51-time champion")
	r.says(ada.Run("/2048 leaderboard period:champions").Reply(), "ada has 51 titles")

	ada.Click(r.plant(ada, corner(5, "1024", "1024"), 100), left).Reply() // a first win
	ada.Click(ada.Run("/2048 forget").Reply(), "Delete").Reply()
	whole := expect.Must(r.store.UpdateTitles(t.Context(), id.Scope, func(*season.Season) {}))(t)
	expect.Equal(t, "what is left after a forget", fmt.Sprint(whole.AllTitles(), whole.FirstWin.User), "[] 0")
}
