package bot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/render"
)

// The selects on each page of the panel, in their order.
const (
	channelSelect, roleSelect, winnerSelect = 0, 1, 2
	hourSelect, pingSelect, languageSelect  = 0, 1, 2
)

func choose(admin simtest.Player, panel simulator.Message, menu int, values ...string) simtest.Interaction {
	return admin.Choose(panel, panel.Selects()[menu].CustomID, values...)
}

// dump is all that Redis holds.
func (r *rig) dump() map[string]string {
	r.t.Helper()
	all := map[string]string{}
	for _, key := range expect.Must(r.client.Keys(r.t.Context(), "t48:*").Result())(r.t) {
		if !strings.Contains(key, "{servers}:p") { // the pace, and the list of servers
			all[key] = r.client.Dump(r.t.Context(), key).Val()
		}
	}
	return all
}

func TestThePanelChangesEverything(t *testing.T) {
	r := startRig(t)
	root, ada, news := r.Owner("root"), r.Player("ada"), r.Server.AddChannel("news")
	role := r.Server.AddRole("Champion", simulator.RoleTraits{})
	r.Server.BotRole().SetPermissions(simulator.ManageRoles)
	setup := render.Control{Verb: render.VerbSetup}.String()
	board := root.Run("/2048 play").Reply()
	r.whispers(ada.ForceClick(board, setup), "Manage Server")

	panel := r.whispers(root.ForceClick(board, setup), "Pick a channel for results")
	panel = choose(root, panel, channelSelect, "#news").Reply()
	r.says(panel, "Pin the live leaderboard")
	panel = choose(root, panel, roleSelect, "@Champion").Reply()
	expect.Equal(t, "the league has a first role", panel.Selects()[winnerSelect].Options[0].Default, true)
	panel = choose(root, panel, winnerSelect, "week").Reply()
	panel = root.Click(panel, "Morning post").Reply()
	root.Click(panel, "Time zone")
	root.AwaitModal()
	panel = root.Submit("GMT+1").Reply()
	r.says(panel, "UTC+1, now **13:")
	panel = choose(root, panel, hourSelect, "9").Reply()
	r.says(panel, fmt.Sprintf("Next post <t:%d:R>", time.Date(2027, time.January, 7, 8, 0, 3, 0, time.UTC).Unix()))

	panel = root.Click(root.Click(panel, "Back").Reply(), "Turn off").Reply()
	r.says(panel, "winner's role are off")
	expect.Equal(t, "posts while it is off", headings(news), "")
	panel = root.Click(panel, "Turn on").Reply()
	r.says(panel, fmt.Sprintf("<#%s> at **09:00** (UTC+1)", news.ID), fmt.Sprintf("<@&%s>", role.ID))
	expect.Equal(t, "posts", headings(news), "🏆 This week · 4×4")

	r.Server.AddRole("Other", simulator.RoleTraits{})
	panel = choose(root, panel, roleSelect, "@Other").Reply()
	expect.Equal(t, "a server with a role keeps its race", panel.Selects()[winnerSelect].Options[1].Default, true)
	panel = choose(root, panel, winnerSelect, render.RoleForNobody).Reply()
	r.omits(panel, "<@&")
	choose(root, root.Click(panel, "Morning post").Reply(), languageSelect, "de").Reply()
	r.pass(2 * time.Minute)
	r.says(news.Posts()[0], word("de", "post.this_week"))
	card := ada.Run("/2048 duel opponent:@root").Reply()
	r.says(card, word("de", "duel.title"))
	r.says(root.Click(card, "Annehmen").Reply(), "Duell")
}

func TestARefusedPickIsTriedAgainWithOnePress(t *testing.T) {
	r := startResults(t, "")
	closed := r.Server.AddChannel("closed")
	closed.SetAppPermissions(simulator.ViewChannel)
	r.Server.BotRole().SetPermissions(0)

	refused := choose(r.root, r.root.Run("/2048-admin results").Reply(), channelSelect, "#closed").Reply()
	r.says(refused, "Send Messages", "Nothing changed")
	panel := r.root.Click(refused, "Back").Reply()
	expect.Equal(t, "the channel shown", panel.Selects()[channelSelect].DefaultValues[0].ID, r.channel.ID)
	refused = choose(r.root, panel, channelSelect, "#closed").Reply()
	closed.SetAppPermissions(simulator.ViewChannel | simulator.SendMessages | simulator.EmbedLinks)
	panel = r.root.Click(refused, "Try again").Reply()
	r.says(panel, "<#"+closed.ID.String()+">")

	refused = choose(r.root, panel, roleSelect, "@Champion").Reply()
	expect.Equal(t, "buttons", buttons(refused), "Grant Manage Roles / Try again Back")
	r.Server.BotRole().SetPermissions(simulator.ManageRoles)
	panel = r.root.Click(refused, "Try again").Reply()
	r.says(panel, "<@&"+r.role.ID.String()+">")

	r.root.Click(r.root.Click(panel, "Morning post").Reply(), "Time zone")
	r.root.AwaitModal()
	refused = r.root.Submit("IST").Reply()
	r.says(refused, "Nothing changed", "Asia/Kolkata")
	r.root.Click(refused, "Try again")
	r.root.AwaitModal()
	r.says(r.root.Submit("Asia/Kolkata").Reply(), "Kolkata, now")
	expect.Equal(t, "follow-ups", len(r.Calls(simulator.CreateFollowUp)), 0)
}

func TestNamingTheSameChannelKeepsTheLiveLeaderboard(t *testing.T) {
	r := startResults(t, "")
	r.root.Run("/2048-admin results channel:#results").Reply()
	expect.Equal(t, "the live leaderboard", r.channel.Posts()[0].ID, r.live.ID)
	r.Delete(r.live)
	r.root.Run("/2048-admin results channel:#results").Reply()
	expect.Equal(t, "posts after it was deleted", headings(r.channel), "🏆 This week · 4×4")
}

func TestThePanelCountsPlayersByWeekAndGame(t *testing.T) {
	r := startResults(t, "")
	ada, bob := r.Player("ada"), r.Player("bob")
	r.score(ada, 4, 100)
	r.pass(untilMonday)
	r.score(ada, 4, 100)
	r.playDaily(ada)
	r.solveToday(bob)
	r.says(r.root.Run("/2048-admin results").Reply(), "All games · **2** (1)\nPuzzle · **1** (0)\nDaily · **1** (0)\nSolo · **1** (1)")
}

func TestThePanelOpensOverADamagedSeason(t *testing.T) {
	r := startResults(t, "")
	r.client.HSet(t.Context(), "t48:{"+playerIDOf(r.root).Scope.String()+"}:season", "record", "garbage")
	r.whispers(r.root.Run("/2048-admin results hour:7"), "can't read some saved data")
	r.whispers(r.root.Run("/2048-admin results"), "**07:00**")
}

func TestARefusedChoiceChangesNothing(t *testing.T) {
	r := startResults(t, "role:@Champion")
	r.score(r.Player("ada"), 4, 100)
	r.pass(untilMonday)
	r.pass(2 * time.Minute)
	other := r.Server.AddRole("Other", simulator.RoleTraits{})
	r.Server.AddChannel("closed").SetAppPermissions(simulator.ViewChannel | simulator.SendMessages)
	before, posts := r.dump(), len(r.Calls(simulator.CreateMessage))
	for range 2 {
		r.whispers(r.root.Run("/2048-admin results channel:#closed role:@Other timezone:Tokyo"), "Embed Links", "Nothing changed")
	}
	expect.Equal(t, "holders", fmt.Sprint(r.holders(), " ", len(other.Holders())), "ada 0")
	expect.Equal(t, "trial posts", len(r.Calls(simulator.CreateMessage)), posts)
	expect.Equal(t, "the store is as it was", maps.Equal(r.dump(), before), true)
}

func TestACommandThatOnlyShowsWritesNothing(t *testing.T) {
	r := startRig(t)
	root := r.Owner("root")
	r.Server.SetLocale("de")
	r.score(root, 4, 100)
	root.Run("/2048 leaderboard period:league").Reply() // the first look at a league builds it
	before := r.dump()
	for _, command := range []string{
		"/2048-admin results", "/2048-admin event", "/2048-admin channels", "/2048-admin reset", "/2048-admin block user:@root",
		"/2048 leaderboard period:champions", "/2048 leaderboard period:league", "/2048 stats", "/2048 help",
	} {
		root.Run(command).Reply()
		after := r.dump()
		maps.DeleteFunc(after, func(key, value string) bool { return before[key] == value })
		expect.Equal(t, "keys written by "+command, slices.Collect(maps.Keys(after)), nil)
	}
}

func TestOnlyAnAdminChangesTheLimitOnChannels(t *testing.T) {
	r := startRig(t)
	ada, root, games := r.Player("ada"), r.Admin("root"), r.Server.AddChannel("games")
	root.Choose(root.Run("/2048-admin channels").Reply(), "", "#games").Reply()
	games.SetAppPermissions(0)
	r.whispers(ada.Run("/2048 duel opponent:@root"), "<#"+games.ID.String()+">")
	games.Delete()
	for range 2 {
		r.whispers(ada.Run("/2048 duel opponent:@root"), "are gone", "Ask an admin")
	}
}

func TestAResetNamesEveryEffect(t *testing.T) {
	expect.Slow(t)
	r := startResults(t, "role:@Champion")
	ada := r.Player("ada")
	r.score(ada, 4, 100)
	r.pass(untilMonday)
	card := r.openEvent(r.root, "name:Cup")
	board := ada.Click(card, "Play").Reply()
	r.omits(r.root.Run("/2048-admin reset size:5").Reply(), "streak", "Cup", "role")

	effects := []string{"league", "server's streak ends", "**Cup** is cancelled", "role is taken back", "Nobody gets a second try"}
	r.says(r.root.Click(r.whispers(r.root.Run("/2048-admin reset"), effects...), "Reset").Reply(), effects...)
	r.pass(time.Minute)
	r.says(r.Current(card), "Event cancelled")
	r.says(r.step(ada, board, 1), "Event cancelled")
	expect.Equal(t, "holders", r.holders(), "")
}

func TestAShortDayBreaksNoStreak(t *testing.T) {
	r := startResults(t, "")
	ada := r.Player("ada")
	r.Advance(11 * time.Hour) // she plays at 23:00 UTC
	r.playDaily(ada)
	r.root.Run("/2048-admin results timezone:Tokyo").Reply() // so tomorrow ends at 15:00 UTC
	r.pass(20 * time.Hour)
	r.root.Run("/2048-admin results timezone:Seoul").Reply() // a second change does not forget that
	r.says(ada.Run("/2048 stats").Reply(), "1-day daily streak")
	r.pass(4 * time.Hour)
	r.says(r.playDaily(ada), "Daily · 8 Jan")
	r.says(ada.Run("/2048 stats").Reply(), "2-day daily streak")
	r.pass(day)
	r.says(r.lastPost("Yesterday"), "streak: 2 days")
	r.Advance(day)
	r.omits(ada.Run("/2048 stats").Reply(), "daily streak")
}

func TestAnAdminsCommandDoesNotHoldUpADeploy(t *testing.T) {
	r := startRig(t)
	root := r.Admin("root")
	stopFirst, stopSecond := r.overlap(0)
	root.Run("/2048-admin channels").Reply()
	r.AwaitIdle()
	stopFirst()
	stopSecond()
	expect.Equal(t, "a warning of unanswered inputs", strings.Contains(r.log.String(), "unanswered"), false)
}
