package bot_test

import (
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

// newcomers is a server that is ready for the bot to be added, with its system channel.
func (r *rig) newcomers() (*simulator.Server, *simulator.Channel) {
	server := r.AddServerWithoutBot("Newcomers")
	channel := server.AddChannel("welcome")
	server.SetSystemChannel(channel)
	return server, channel
}

func TestAJoinPostsOneCardWhoseButtonsWork(t *testing.T) {
	r := startRig(t)
	server, channel := r.newcomers()
	ada, root := r.Player("ada"), r.Player("root")
	server.Join(ada.User, simulator.Membership{})
	server.Join(root.User, simulator.Membership{Admin: true})
	ada, root = ada.In(channel), root.In(channel)
	server.AddBot()

	card := r.AwaitPosts(channel, 1)[0]
	expect.Equal(t, "buttons", buttons(card), "Play Daily Puzzle Relay / Set up")
	r.says(card, "</2048 help:")
	for button, text := range map[string]string{"Play": "ada · **0**", "Daily": "Daily · ", "Puzzle": "Puzzle #", "Relay": "Relay", "Set up": "Manage Server"} {
		r.says(ada.Click(card, button).Notice(), text)
	}
	r.whispers(root.Click(card, "Set up"), "Pick a channel")
	expect.Equal(t, "the card afterwards", r.Current(card).Text(), card.Text())
}

// joinElsewhere waits for the card of a later join, by which time the bot has heard all earlier events.
func (r *rig) joinElsewhere() {
	r.t.Helper()
	server, channel := r.newcomers()
	server.AddBot()
	r.AwaitPosts(channel, 1)
	r.AwaitIdle()
}

func outage(servers ...*simulator.Server) {
	for _, server := range servers {
		server.SetUnavailable(true)
		server.SetUnavailable(false)
	}
}

func TestTwoProcessesPostOneCard(t *testing.T) {
	r := startRig(t)
	r.overlap(0)
	server, channel := r.newcomers()
	server.AddBot()
	r.AwaitPosts(channel, 1)
	outage(server)
	r.joinElsewhere()
	expect.Equal(t, "cards", len(channel.Posts()), 1)
}

func TestOnlyARealJoinPostsTheCard(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	old, oldChannel := r.newcomers()
	old.AddBot() // a moment before an upgrade
	r.start()
	joined, channel := r.newcomers()
	joined.AddBot()
	r.AwaitPosts(channel, 1)

	r.Advance(time.Hour) // Discord has forgotten the nonce
	outage(old, joined)
	r.joinElsewhere()
	r.shutDown()
	r.client.FlushAll(t.Context()) // as after a restore of an older backup
	r.start()
	r.joinElsewhere()
	expect.Equal(t, "cards where it already was", len(oldChannel.Posts()), 0)
	expect.Equal(t, "cards where it joined", len(channel.Posts()), 1)
}

func TestTheCardKeepsToTheSystemChannelsPermissions(t *testing.T) {
	r := startRig(t)
	muted, mutedChannel := r.newcomers()
	mutedChannel.SetAppPermissions(simulator.ViewChannel)
	muted.AddBot()
	r.AddServer("No system channel")
	plain, plainChannel := r.newcomers()
	plainChannel.SetAppPermissions(simulator.ViewChannel | simulator.SendMessages)
	plain.AddBot()

	r.says(r.AwaitPosts(plainChannel, 1)[0], "2048 is here", "/2048 help")
	r.AwaitIdle()
	if len(mutedChannel.Posts()) > 0 || strings.Contains(r.log.String(), "welcome") {
		t.Error("it tried to post where it may not")
	}
}

func TestTheCardIsInTheServersLanguage(t *testing.T) {
	r := startRig(t)
	server, channel := r.newcomers()
	server.SetLocale("de")
	server.AddBot()
	expect.Equal(t, "the first button", r.AwaitPosts(channel, 1)[0].Buttons()[0].Label, word("de", "button.play"))
}

func TestHelpOffersWhatWorksForItsReader(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	expect.Equal(t, "a member's", buttons(r.whispers(ada.Run("/2048 help"), "Arrows slide")), "Play Daily Puzzle Relay / All commands")
	expect.Equal(t, "an admin's", buttons(r.Admin("root").Run("/2048 help").Reply()), "Play Daily Puzzle Relay / All commands Set up")
	alone := ada.InDM().Run("/2048 help").Reply()
	expect.Equal(t, "in a DM", buttons(alone), "Play Puzzle / All commands")
	r.omits(alone, "Daily", "Relay")
	r.says(ada.InDM().Click(alone, "Puzzle").Notice(), "Puzzle #")
}

func TestCommandsInMessagesAreMentionsButNotInAName(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	id := r.Commands()[0].ID.String()
	all := ada.Click(ada.Run("/2048 help").Reply(), "All commands").Notice()
	r.says(all, "</2048 daily:"+id+">", "</2048-admin results:")
	r.omits(all, "`/2048 ")

	r.restart() // which finds the commands registered
	r.Server.Join(ada.User, simulator.Membership{Nick: "`/2048 forget`"})
	r.omits(r.score(ada, 4, 100), "</2048")
	r.omits(ada.Run("/2048 leaderboard").Reply(), "</2048")
	r.whispers(ada.Run("/2048 replay game:record size:5"), "</2048 play:"+id+">")
}

func TestHelpNamesEveryCommand(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	help := r.whispers(ada.Click(ada.Run("/2048 help").Reply(), "All commands"), "/2048-admin", "league")
	for _, subcommand := range r.Commands()[0].Options {
		if subcommand.Name != "help" {
			r.says(help, "/2048 "+subcommand.Name)
		}
	}
}
