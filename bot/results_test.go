package bot_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/render"
)

// The panel's selects, in their order.
const (
	channelSelect = iota
	roleSelect
	winnerSelect
	languageSelect
)

func choose(admin simtest.Player, panel simulator.Message, menu int, values ...string) simtest.Interaction {
	return admin.Choose(panel, panel.Selects()[menu].CustomID, values...)
}

// dump is all that Redis holds, as it would serialise it.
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

	panel := r.whispers(root.ForceClick(board, setup), "no results unasked")
	panel = choose(root, panel, channelSelect, "#news").Reply()
	r.says(panel, "Pin the live leaderboard")
	panel = choose(root, panel, roleSelect, "@Champion").Reply()
	panel = choose(root, panel, winnerSelect, render.RoleForLeague).Reply()
	root.Click(panel, "Time zone")
	root.AwaitModal()
	panel = root.Submit("GMT+1").Reply()
	r.says(panel, "UTC+1, where it is now **13:")

	panel = root.Click(panel, "Turn off").Reply()
	r.says(panel, "delete the live leaderboard", "take back the winner's role")
	expect.Equal(t, "posts while it is off", headings(news), "")
	panel = root.Click(panel, "Turn on").Reply()
	expect.Equal(t, "the channel and the role", panel.Field("Channel")+panel.Field("Winner's role"), fmt.Sprintf("<#%s><@&%s>", news.ID, role.ID))
	expect.Equal(t, "the league has the role", panel.Selects()[winnerSelect].Options[1].Default, true)
	r.says(panel, "Pin the live leaderboard", "UTC+1")
	expect.Equal(t, "posts", headings(news), "🏆 This week · 4×4")

	panel = choose(root, panel, winnerSelect, render.RoleForNobody).Reply()
	expect.Equal(t, "the role", panel.Field("Winner's role"), "None")
	choose(root, panel, languageSelect, "de").Reply()
	r.pass(2 * time.Minute)
	r.says(news.Posts()[0], "Diese Woche")
	card := ada.Run("/2048 duel opponent:@root").Reply()
	r.says(card, "Duell")
	r.says(root.Click(card, "Annehmen").Reply(), "Duell")
}

func TestThePanelRefusesAndShowsWhatStands(t *testing.T) {
	r := startResults(t, "")
	r.Server.AddChannel("closed").SetAppPermissions(simulator.ViewChannel)
	panel := r.root.Run("/2048-admin results").Reply()
	r.says(choose(r.root, panel, channelSelect, "#closed").FollowUp(0), "Send Messages", "Nothing was changed")
	r.root.Click(r.Current(panel), "Time zone")
	r.root.AwaitModal()
	r.says(r.root.Submit("IST").FollowUp(0), "nothing was changed", "Asia/Kolkata")
	expect.Equal(t, "the channel shown", r.Current(panel).Selects()[channelSelect].DefaultValues[0].ID, r.channel.ID)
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
		r.whispers(r.root.Run("/2048-admin results channel:#closed role:@Other timezone:Tokyo"), "Embed Links", "Nothing was changed")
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
	before := r.dump()
	for _, command := range []string{
		"/2048-admin results", "/2048-admin event", "/2048-admin channels", "/2048-admin reset", "/2048-admin block user:@root",
		"/2048 leaderboard period:champions", "/2048 leaderboard period:league", "/2048 stats", "/2048 event", "/2048 help",
	} {
		root.Run(command).Reply()
		expect.Equal(t, "the store is as it was after "+command, maps.Equal(r.dump(), before), true)
	}
	// Nor does a change that leaves the defaults store the server's language, which the oldest release cannot read.
	root.Run("/2048-admin results off:true timezone:UTC").Reply()
	expect.Equal(t, "records of the server", len(r.client.Keys(t.Context(), "t48:*:server").Val()), 0)
}

func TestOnlyAnAdminChangesTheLimitOnChannels(t *testing.T) {
	r := startRig(t)
	ada, root, games := r.Player("ada"), r.Admin("root"), r.Server.AddChannel("games")
	root.Choose(root.Run("/2048-admin channels").Reply(), "", "#games").Reply()
	games.SetAppPermissions(0)
	r.whispers(ada.Run("/2048 duel opponent:@root"), "<#"+games.ID.String()+">")
	games.Delete()
	for range 2 {
		r.whispers(ada.Run("/2048 duel opponent:@root"), "all been deleted", "Ask an admin")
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

	effects := []string{"league", "server's streak ends", "**Cup**, is cancelled", "role is taken back", "no second try"}
	r.says(r.root.Click(r.whispers(r.root.Run("/2048-admin reset"), effects...), "Reset").Reply(), effects...)
	r.pass(time.Minute)
	r.says(r.Current(card), "was cancelled")
	r.says(r.step(ada, board, 1), "event was cancelled")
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
	expect.Equal(t, "her streak meanwhile", ada.Run("/2048 stats").Reply().Field("Daily streak"), "1 day")
	r.pass(4 * time.Hour)
	r.says(r.playDaily(ada), "Daily · 8 Jan")
	expect.Equal(t, "her streak", ada.Run("/2048 stats").Reply().Field("Daily streak"), "2 days")
	r.pass(day)
	expect.Equal(t, "the server's", r.channel.Posts()[2].Field("Server streak"), "🔥 2 days")
	r.Advance(day)
	expect.Equal(t, "her streak after a whole day", ada.Run("/2048 stats").Reply().Field("Daily streak"), "0 days")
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
