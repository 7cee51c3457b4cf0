package discord_test

import (
	"testing"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestInteractionTellsWhoAndWhere(t *testing.T) {
	f := connected(t, simulator.Config{})
	elsewhere := f.AddServerWithoutBot("Elsewhere")
	elsewhere.Join(f.ada.User, simulator.Membership{})

	type place struct {
		installed, botDM bool
		parent           string
	}
	for name, c := range map[string]struct {
		player simtest.Player
		want   place
	}{
		"server":       {f.ada, place{installed: true}},
		"thread":       {f.ada.In(f.General.AddThread("games")), place{installed: true, parent: f.General.ID.String()}},
		"user install": {f.ada.In(elsewhere.AddChannel("general")), place{}},
		"bot DM":       {f.ada.InDM(), place{botDM: true}},
		"group DM":     {f.ada.In(f.AddGroupDM(f.ada.User, f.AddUser("grace"))), place{}},
	} {
		sent, command := f.command(c.player)
		expect.NoError(t, command.Responder.Reply(board("start")))
		c.player.Click(sent.Reply(), "Go")
		click := receive(t, f.events.interactions)
		expect.NoError(t, click.Responder.Acknowledge())

		expect.Equal(t, name+": actor", click.Actor().ID, f.ada.User.ID.String())
		expect.Equal(t, name+": command", place{command.InstalledInServer(), command.InBotDM(), command.ParentChannelID()}, c.want)
		expect.Equal(t, name+": click", place{click.InstalledInServer(), click.InBotDM(), click.ParentChannelID()}, c.want)
	}
}
