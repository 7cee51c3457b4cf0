package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

func (r *rig) moderator(name string) simtest.Player {
	p := r.Player(name)
	r.Server.AddRole("Mods", simulator.RoleTraits{Permissions: simulator.ModerateMembers}).Give(p.User)
	r.Server.OpenCommand("2048-admin")
	return p
}

// openEvent returns an event's card once the bot has recorded where it is.
func (r *rig) openEvent(admin simtest.Player, options string) simulator.Message {
	r.t.Helper()
	card := admin.Run("/2048-admin event " + options).Reply()
	if _, offered := card.Button("Standard"); offered {
		card = admin.Click(card, "Standard").Reply()
	}
	r.eventually("the card to be recorded", func() bool { return r.snapshot(admin).Server.Event.Card.Message.String() == card.ID.String() })
	return card
}

// playEvent makes some moves, which score.
func (r *rig) playEvent(p simtest.Player, card simulator.Message) simulator.Message {
	r.t.Helper()
	p.Click(card, "Play").Reply()
	return p.Run("/2048 move moves:ldru*6").Reply()
}

func (r *rig) closeEvent(admin simtest.Player, button string) {
	r.t.Helper()
	admin.Click(admin.Run("/2048-admin event").Reply(), button).Reply()
	r.pass(time.Minute)
}

func TestAnEventWithoutOptionsOffersFormats(t *testing.T) {
	r := startRig(t)
	ada, mod := r.Player("ada"), r.moderator("mod")
	offer := r.whispers(mod.Run("/2048-admin event"), "About 2 minutes", "800 moves")
	expect.Equal(t, "the formats", buttons(offer), "Quick Standard Long")
	r.whispers(ada.Run("/2048 event"), "No event here yet")
	card := mod.Click(offer, "Standard").Reply()
	expect.Equal(t, "the card is private", card.Private(), false)
	r.says(card, "Standard event · 6 Jan 2027", "4×4 · 800 moves")
	r.whispers(mod.Click(offer, "Long"), "End it now")
	r.eventually("the card to be recorded", func() bool { return r.snapshot(mod).Server.Event.Card.Message != 0 })

	r.General.SetAppPermissions(simulator.ViewChannel | simulator.SendMessages)
	r.pass(day + time.Minute)
	r.says(r.Current(card), "Event over") // as text, without Embed Links
	expect.Equal(t, "posts about an event that nobody entered", len(r.Calls(simulator.CreateMessage)), 0)
}

func TestANameAndHoursOutlastTheChoiceOfFormat(t *testing.T) {
	r := startRig(t)
	root := r.Admin("root")
	offer := r.whispers(root.Run("/2048-admin event name:Ada's *Cup* hours:3"), "3 hours")
	r.restart()
	root.Click(offer, "Quick").Reply()
	event := r.snapshot(root).Server.Event
	expect.Equal(t, "the event", fmt.Sprintln(event.Name, event.Size, event.Closes.Sub(event.Opens)), "Ada's *Cup* 3 3h0m0s\n")
}

func TestAnEventPlayedToTheEndSpeaksOfNoCap(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	offer := root.Run("/2048-admin event").Reply()
	card := root.Click(offer, "Quick").Reply()
	board := r.step(ada, ada.Click(card, "Play").Reply(), 1)
	end := r.finish(ada)
	result := ada.Run("/2048 event").Reply()
	r.pass(day + time.Minute)
	champions := ada.Run("/2048 leaderboard period:champions").Reply()
	for _, m := range []simulator.Message{offer, board, end} {
		r.omits(m, "5,000", "4,99")
	}
	for _, m := range []simulator.Message{card, result, r.AwaitPosts(r.General, 1)[0], champions} {
		r.says(m, "Quick event · 6 Jan 2027")
		r.omits(m, "5,000", "2027 · 7 Jan")
	}
}

func TestAnEventsCardKeepsToTheAllowedChannels(t *testing.T) {
	r := startRig(t)
	root, games := r.Admin("root"), r.Server.AddChannel("games")
	offer := root.Run("/2048-admin event").Reply()
	root.Choose(root.Run("/2048-admin channels").Reply(), "", "#games").Reply()
	r.whispers(root.Click(offer, "Quick"), games.ID.String())
	r.whispers(root.Run("/2048-admin event size:5"), games.ID.String())
	expect.Equal(t, "the card is private", r.openEvent(root.In(games), "size:5").Private(), false)
	r.whispers(root.Run("/2048-admin event"), "End it now")
}

func TestAnEventsResultWaitsUntilTheBotIsLetBackIn(t *testing.T) {
	r := startRig(t)
	ada, root, other := r.Player("ada"), r.Admin("root"), r.Server.AddChannel("other")
	card := r.openEvent(root, "name:First hours:1")
	r.playEvent(ada, card)
	r.Allow(simulator.Forbidden) // only a refusal tells the bot that it is shut out
	r.General.SetAppPermissions(0)
	r.pass(2 * time.Hour)
	r.openEvent(root.In(other), "name:Second")
	r.General.SetAppPermissions(simulator.DefaultPermissions)
	r.pass(3 * time.Hour)
	r.says(r.AwaitPosts(r.General, 1)[0], "First", "👑 Won by **ada**")
	r.says(r.Current(card), "Event over")
	r.pass(2 * day)
	expect.Equal(t, "posts", headings(r.General)+" / "+headings(other), "🏁 Results / ")
}

func TestTheLastEventsKeepTheirStandings(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada, bob, root := r.Player("ada"), r.Player("bob"), r.Admin("root")
	card := r.openEvent(root, "name:First")
	r.playEvent(ada, card)
	r.closeEvent(root, "End now")
	post := r.AwaitPosts(r.General, 1)[0]
	r.says(r.Current(card), "Ended early")
	for range match.KeptEvents - 1 {
		r.playEvent(bob, r.openEvent(root, "name:Later"))
		r.closeEvent(root, "End now")
	}
	r.openEvent(root, "name:Running")
	mine := r.whispers(ada.Click(post, "My result"), "First", "ended it early", "🥇 ada")
	expect.Equal(t, "her rank", mine.Field("Rank"), "#1 of 1")
	r.whispers(bob.Click(r.Current(card), "Leaderboard"), "🥇 ada", "didn't play")
	expect.Equal(t, "her export has the entry", strings.Count(string(ada.Run("/2048 export").Reply().Attachments[0].Data), ": First"), 2)

	r.closeEvent(root, "End now")
	r.whispers(ada.Click(post, "My result"), "leaderboard has expired")
	r.whispers(bob.Click(post, "My result"), "leaderboard has expired")
}

func TestPlayersAreToldHowAnEventEnded(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	ada.Run("/2048 play size:3").Reply()
	r.finish(ada)
	ada.Click(r.openEvent(root, "name:Early"), "Play").Reply()
	early := ada.Run("/2048 move moves:ldru*2").Reply()
	r.closeEvent(root, "End now")
	r.whispers(ada.Run("/2048 replay"), "Event · 4×4")

	card := r.openEvent(root, "name:Void")
	void := r.playEvent(ada, card)
	r.closeEvent(root, "Cancel event")
	r.whispers(ada.Run("/2048 event"), "cancelled that event")
	r.openEvent(root, "name:Next")
	r.whispers(ada.ForceClick(card, card.Buttons()[0].CustomID), "cancelled that event")
	r.says(r.step(ada, void, 1), "Event cancelled")
	r.says(r.step(ada, early, 1), "Ended early: "+early.Field("Score")+" counted")
}

func TestAnEventFromItsCardToItsResult(t *testing.T) {
	r := startRig(t)
	ada, bob, eve, mod := r.Player("ada"), r.Player("bob"), r.Player("eve"), r.moderator("mod")
	r.whispers(ada.Run("/2048 event"), "No event here yet")
	r.whispers(ada.Run("/2048-admin event"), "Timeout Members")
	card := mod.Run("/2048-admin event name:**@everyone** size:5 hours:2 moves:30").Reply()
	expect.Equal(t, "the card's name", card.Embeds[0].Title, `🎯 \*\*\@everyone\*\*`)

	r.whispers(ada.Click(card, "Play"), "0/30 moves")
	r.whispers(ada.Run("/2048 hint"), "no hints")
	r.whispers(bob.Run("/2048 event"))
	ended := r.whispers(ada.Run("/2048 move moves:ldru*25"), "All moves played", "#1 of 1")
	expect.Equal(t, "moves", ended.Field("Moves"), "30")
	expect.Equal(t, "run again", ada.Run("/2048 event").Reply().Field("Score"), ended.Field("Score"))
	r.whispers(ada.Run("/2048 replay game:event"), "Replay")
	r.step(bob, bob.Run("/2048 event").Reply(), 2)

	eve.Run("/2048 event").Reply()
	eve.Click(eve.Run("/2048 forget").Reply(), "Delete").Reply()
	r.whispers(eve.Run("/2048 event"), "already played")

	r.pass(2*time.Hour + time.Minute)
	expect.Equal(t, "posts", headings(r.General), "🏁 Results")
	r.says(r.General.Posts()[0], "🥇 ada · **"+ended.Field("Score")+"**")
	r.awaitText(card, "Event over")
	r.whispers(mod.Run("/2048 event"), "event is over", "didn't play", "ada")
	r.says(ada.Run("/2048 leaderboard period:champions").Reply(), "\\*\\*\\@everyone\\*\\*")
}

func TestAnEventCanBeEndedOrCancelled(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	r.openEvent(root, "name:First")
	ada.Run("/2048 event").Reply()
	first := ada.Run("/2048 move moves:ldru*5").Reply()
	asked := r.whispers(root.Run("/2048-admin event name:Second"), "**First** ends")
	r.says(root.Click(asked, "End now").Reply(), "Event ended")

	card := r.openEvent(root, "name:Second")
	r.AwaitPosts(r.General, 1)
	expect.Equal(t, "posts", headings(r.General), "🏁 Results")
	r.says(r.step(ada, first, 10), "Ended early")
	r.omits(r.whispers(ada.Run("/2048 event"), "Second"), "left off")
	ada.Run("/2048 move moves:ldru*5").Reply()
	r.says(root.Click(root.Run("/2048-admin event").Reply(), "Cancel event").Reply(), "cancelled")
	r.awaitText(card, "Event cancelled")
	r.pass(2 * day)
	expect.Equal(t, "posts", headings(r.General), "🏁 Results")
	expect.Equal(t, "titles", feat(ada, "👑"), "1-time champion")
}
