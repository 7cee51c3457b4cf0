package discord_test

import (
	"testing"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestInteractionTellsWhoAndWhere(t *testing.T) {
	f := connected(t, simulator.Config{})
	_, plain := f.command(f.ada)
	must(t, plain.Responder.Reply(board("start")))
	expect.Equal(t, "name when there is no other", plain.ActorName(), "ada")

	f.Server.Join(f.ada.User, simulator.Membership{Nick: "Countess"})
	f.ada.User.SetDisplayName("Ada L.")
	elsewhere := f.AddServerWithoutBot("Elsewhere")
	elsewhere.Join(f.ada.User, simulator.Membership{})

	type place struct {
		name             string
		installed, botDM bool
		parent           string
	}
	for name, c := range map[string]struct {
		player simtest.Player
		want   place
	}{
		"server":       {f.ada, place{name: "Countess", installed: true}},
		"thread":       {f.ada.In(f.General.AddThread("games")), place{name: "Countess", installed: true, parent: f.General.ID.String()}},
		"user install": {f.ada.In(elsewhere.AddChannel("general")), place{name: "Ada L."}},
		"bot DM":       {f.ada.InDM(), place{name: "Ada L.", botDM: true}},
		"group DM":     {f.ada.In(f.AddGroupDM(f.ada.User, f.AddUser("grace"))), place{name: "Ada L."}},
	} {
		sent, command := f.command(c.player)
		must(t, command.Responder.Reply(board("start")))
		c.player.Click(sent.Reply(), "Go")
		click := receive(t, f.events.interactions)
		must(t, click.Responder.Acknowledge())

		expect.Equal(t, name+": actor", click.Actor().ID, f.ada.User.ID.String())
		expect.Equal(t, name+": command", place{command.ActorName(), command.InstalledInServer(), command.InBotDM(), command.ParentChannelID()}, c.want)
		expect.Equal(t, name+": click", place{click.ActorName(), click.InstalledInServer(), click.InBotDM(), click.ParentChannelID()}, c.want)
	}
}
