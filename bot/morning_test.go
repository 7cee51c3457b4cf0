package bot_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/render"
)

// solveToday solves today's puzzle in a server on UTC.
func (r *rig) solveToday(p simtest.Player) {
	r.t.Helper()
	board := p.Run("/2048 puzzle").Reply()
	for _, direction := range puzzle.Numbered(match.PuzzleNumber(match.DayOf(r.Now()))).Solution() {
		board = p.Click(board, render.Arrow(direction)).Reply()
	}
}

func TestTwoWeeksOfMornings(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "")
	r.awaitTiles()
	r.root.Run("/2048-admin results hour:9 role:@Champion").Reply()
	ada, bob, cy, dee := r.Player("Ada"), r.Player("Bashir"), r.Player("Chloe"), r.Player("Dev")
	morning := func() simulator.Message {
		r.pass(day)
		return r.lastPost("🧩 #")
	}
	r.score(ada, 4, 2500)
	for _, p := range []simtest.Player{ada, bob, cy, dee} {
		r.playDaily(p)
	}
	r.solveToday(bob)
	r.pass(20*time.Hour + 58*time.Minute)
	expect.Equal(t, "posts before nine", headings(r.channel), "🏆 This week · 4×4")
	r.pass(3 * time.Minute)
	post := r.channel.Posts()[1]
	today := puzzle.Numbered(match.PuzzleNumber(match.DayOf(r.Now())))
	expect.Equal(t, "the tiles", r.shown(post), today.Board)
	expect.Equal(t, "they are emojis alone", strings.HasPrefix(post.Content, "<:") && strings.HasSuffix(post.Content, ">"), true)
	expect.Equal(t, "buttons", buttons(post), "Solve Daily game")
	r.says(post, "🥇", "solved by 1 of 1", "Its solution: ||", "streak: 1 day")
	r.omits(post, "record")
	expect.Equal(t, "what Solve opens", r.shown(cy.In(r.channel).Click(post, "Solve").Notice()), today.Board)

	r.playDaily(ada)
	r.score(bob, 4, 4000)
	r.says(morning(), "New 4×4 record: Bashir · **4,000**", "streak: 2 days")

	r.playDaily(ada)
	cy.Click(r.plant(cy, corner(5, "1024", "1024"), 100), left).Reply()
	r.step(dee, dee.Click(dee.Run("/2048 relay").Reply(), "Take a turn").Notice(), 1)
	r.AwaitIdle()
	r.pass(5 * time.Minute) // her turn runs out
	r.AwaitIdle()
	post = morning()
	r.says(post, "First 2048 for **Chloe**", "Relay")
	r.omits(post, "record")
	r.says(morning(), "3-day streak ended")
	r.omits(morning(), "streak")
	week := r.lastPost("Week of")
	expect.Equal(t, "the week's first table", week.Embeds[0].Fields[0].Name, "League · five best dailies")
	r.says(week, "goes to **"+r.holders()+"**", "🥇 "+r.holders())
	for range 3 {
		morning()
	}
	r.solveToday(dee) // on the 14th
	r.pass(time.Hour)
	for range 6 {
		morning()
	}
	expect.Equal(t, "posts", headings(r.channel),
		"🏆 This week · 4×4 | 7 Jan | 8 Jan | 9 Jan | 10 Jan | 🏆 Week of 4 Jan 2027 | 11 Jan | 12 Jan | 15 Jan | 16 Jan | 17 Jan | 18 Jan")
}

func TestYesterdaysLatePostIsNotTakenForTodays(t *testing.T) {
	r := startResults(t, "hour:23")
	r.Advance(11*time.Hour + 59*time.Minute) // as after an outage
	r.root.Run("/2048-admin results hour:0").Reply()
	r.settle()
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.CreateMessage {
			return simulator.Fault{Status: http.StatusForbidden}
		}
		return simulator.Fault{}
	})
	r.pass(70 * time.Second)
	r.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{} })
	r.pass(time.Hour)
	expect.Equal(t, "posts", headings(r.channel), "🏆 This week · 4×4 | 6 Jan | 7 Jan")
}

func TestAMoveThatScoresNothingEarnsAPost(t *testing.T) {
	r := startResults(t, "")
	ada := r.Player("ada")
	r.pass(9 * day)
	ada.Click(r.plant(ada, corner(4, "2"), 0), right).Reply()
	r.pass(day)
	expect.Equal(t, "posts", headings(r.channel), "🏆 This week · 4×4 | 16 Jan")
}

func TestTheStreakGoesOnWhileResultsAreOff(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "")
	ada := r.Player("ada")
	r.root.Run("/2048-admin results off:true").Reply()
	for days := range 20 {
		if days == 19 {
			r.root.Run("/2048-admin results off:false").Reply()
		}
		r.playDaily(ada)
		r.pass(day)
	}
	r.says(r.lastPost("Yesterday"), "streak: 20 days")
}

func TestTheMorningPostPingsThoseWhoAsk(t *testing.T) {
	r := startResults(t, "role:@Champion")
	r.awaitTiles()
	ada, role := r.Player("ada").In(r.channel), r.Server.AddRole("Players", simulator.RoleTraits{Mentionable: true})
	r.omits(r.whispers(r.root.Run("/2048-admin results ping:@Players"), "Remind me"), "⚠️")
	r.score(ada, 4, 100)
	r.pass(day)
	post := r.lastPost("🧩 #")
	expect.Equal(t, "pictures of the puzzle", len(post.Attachments), 1)
	r.whispers(ada.Click(post, "Remind me"), "I'll ping you")

	r.channel.SetAppPermissions(simulator.ViewChannel | simulator.SendMessages | simulator.EmbedLinks)
	r.score(ada, 4, 100)
	r.pass(untilMonday - day)
	for _, post := range r.channel.Posts() {
		morning := strings.Contains(post.Text(), "🧩 #")
		expect.Equal(t, "a post mentions the role", strings.Contains(post.Text(), role.ID.String()), morning)
		expect.Equal(t, "a post pings", len(r.Pinged(post)) == 1, morning)
	}
	plain := r.lastPost("🧩 #")
	expect.Equal(t, "members notified", len(plain.Notified), 1)
	r.says(plain, "<:t") // without Attach Files

	r.whispers(ada.Click(post, "Remind me"), "No more pings")
	role.SetPermissions(simulator.ManageMessages)
	r.whispers(ada.Click(post, "Remind me"), "can't change")
	expect.Equal(t, "holders", len(role.Holders()), 0)
	panel := r.whispers(r.root.Run("/2048-admin results hour:0"), "**Manage Messages**")
	r.says(choose(r.root, panel, pingSelect).Reply(), "nobody is pinged")
	r.whispers(ada.Click(post, "Remind me"), "Reminders are off")
}

func TestAPingRoleIsChecked(t *testing.T) {
	r := startResults(t, "role:@Champion")
	r.Server.AddRole("Mods", simulator.RoleTraits{Permissions: simulator.ModerateMembers})
	r.Server.AddRole("Quiet", simulator.RoleTraits{})
	r.whispers(r.root.Run("/2048-admin results ping:@Mods"), "**Timeout Members**", "Nothing changed")
	r.whispers(r.root.Run("/2048-admin results ping:@Champion"), "winners need another")
	r.Server.BotRole().SetPermissions(0)
	r.whispers(r.root.Run("/2048-admin results ping:@Quiet"), "can't ping that role", "**Manage Roles**")
	r.Server.BotRole().SetPermissions(simulator.ManageRoles | simulator.MentionEveryone)
	r.omits(r.root.Run("/2048-admin results").Reply(), "⚠️")
	r.whispers(r.root.Run("/2048-admin results role:@Quiet"), "winners need another")
}

func TestRemindMeOpensNoPrivateChannel(t *testing.T) {
	r := startResults(t, "")
	role, private := r.Server.AddRole("Staff", simulator.RoleTraits{Mentionable: true}), r.Server.AddChannel("staff")
	r.root.Run("/2048-admin results ping:@Staff").Reply()
	r.pass(day)
	private.SetOverwrite(r.Server.Everyone(), 0, simulator.ViewChannel)
	private.SetOverwrite(r.Server.BotRole(), simulator.ViewChannel, 0)
	private.SetOverwrite(role, simulator.ViewChannel, 0)
	private.SetOverwrite(r.role, simulator.ViewChannel, 0)
	r.whispers(r.Player("ada").In(r.channel).Click(r.lastPost("🧩 #"), "Remind me"), "can't change")
	r.whispers(r.root.Run("/2048-admin results ping:@Champion"), "**View Channel**", "Nothing changed")
	r.whispers(r.root.Run("/2048-admin results role:@Champion"), "Winner's role") // a lounge is a fair prize
}

func TestResultsGoToThreadsAndVoiceChats(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "")
	ada, forum := r.Player("ada"), r.Server.AddChannelOfType("forum", simulator.ForumChannel)
	thread, voice := r.General.AddThread("thread"), r.Server.AddChannelOfType("voice", simulator.VoiceChannel)
	places := []*simulator.Channel{voice, forum.AddThread("topic"), thread}
	for i, place := range places {
		r.whispers(r.root.Run("/2048-admin results channel:#"+place.Name), "I post in <#"+place.ID.String()+">")
		if place != voice {
			place.SetArchived(true)
		}
		r.score(ada, 4, 100*(i+1))
		r.pass(2 * time.Minute)
		r.pass(day)
		expect.Equal(t, "posts in "+place.Name, headings(place), fmt.Sprintf("🏆 This week · 4×4 | %d Jan", 7+i))
		r.says(place.Posts()[0], fmt.Sprintf("**%d**", 100*(i+1)))
	}
	voice.SetOverwrite(r.Server.Everyone(), 0, simulator.Connect)
	r.whispers(r.root.Run("/2048-admin results channel:#voice"), "**Connect**")
	forum.SetOverwrite(r.Server.Everyone(), 0, simulator.SendMessagesInThreads)
	r.whispers(r.root.Run("/2048-admin results channel:#topic"), "**Send Messages in Threads**")
	thread.SetLocked(true)
	r.pass(day)
	r.whispers(r.root.Run("/2048-admin results"), "is locked")
}

func TestAMemberWhoLeftDropsOffUntilTheyPlayAgain(t *testing.T) {
	expect.Slow(t)
	r := startRig(t) // with no results channel, and no play after the first day
	ada, bob, cy := r.Player("ada"), r.Player("bob"), r.Player("cy")
	for i, p := range []simtest.Player{cy, bob, ada} {
		r.score(p, 4, 100*(i+1))
	}
	r.Server.Leave(ada.User)
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.GetMember && strings.HasSuffix(call.Path, cy.User.ID.String()) {
			return simulator.Fault{Status: http.StatusNotFound} // which does not say that the member is unknown
		}
		return simulator.Fault{}
	})
	for days := range 14 {
		if days == 6 {
			expect.Equal(t, "questions in the first week", len(r.Calls(simulator.GetMember)), 0)
		}
		r.pass(day)
	}
	board := bob.Run("/2048 leaderboard").Reply()
	r.says(board, "🥇 bob", "🥈 cy")
	r.omits(board, "ada")
	r.Server.Join(ada.User, simulator.Membership{})
	r.score(ada, 5, 100)
	r.says(bob.Run("/2048 leaderboard").Reply(), "🥇 ada · **300**")
}
