package discord_test

import (
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

var zoneModal = discord.Modal{CustomID: "zone", Title: "Time zone", Inputs: []discordgo.TextInput{{CustomID: "name", Label: "City", Value: "UTC", Required: true}}}

func TestAModalUpdatesTheMessageThatOpenedIt(t *testing.T) {
	f := connected(t, simulator.Config{})
	panel := f.postBoard()
	_, click := f.click(panel)
	expect.NoError(t, click.Responder.ShowModal(zoneModal))
	expect.Equal(t, "the input's first value", f.ada.AwaitModal().Inputs[0].Value, "UTC")
	if _, err := f.ada.Seat.Submit(""); err == nil {
		t.Error("a required input was left empty")
	}

	f.ada.Submit("Paris")
	form := receive(t, f.events.interactions)
	expect.Equal(t, "the custom id", form.ModalSubmitData().CustomID, "zone")
	expect.NoError(t, form.Responder.Acknowledge())
	expect.ErrorIs(t, "a modal after a deferral", form.Responder.ShowModal(zoneModal), discord.ErrAlreadyAnswered)
	expect.NoError(t, form.Responder.Update(board(form.Input("name"))))
	expect.Equal(t, "the panel", f.Current(panel).Content, "Paris")
}

func TestAModalThatACommandOpenedGetsAReply(t *testing.T) {
	f := connected(t, simulator.Config{})
	_, command := f.command(f.ada)
	expect.NoError(t, command.Responder.ShowModal(zoneModal))
	sent := f.ada.Submit("Lima")
	form := receive(t, f.events.interactions)
	expect.NoError(t, form.Responder.Reply(board(form.Input("name"))))
	expect.Equal(t, "the reply", sent.Reply().Content, "Lima")
}

func TestARoleSelectShowsAndChangesItsChoice(t *testing.T) {
	f := connected(t, simulator.Config{})
	old, champion := f.Server.AddRole("Old", simulator.RoleTraits{}), f.Server.AddRole("Champion", simulator.RoleTraits{})
	sent, command := f.command(f.ada)
	expect.NoError(t, command.Responder.Reply(&discord.Message{Components: []discordgo.MessageComponent{
		discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.SelectMenu{
			MenuType: discordgo.RoleSelectMenu, CustomID: "role", MinValues: new(0),
			DefaultValues: []discordgo.SelectMenuDefaultValue{{ID: old.ID.String(), Type: discordgo.SelectMenuDefaultValueRole}},
		}}},
	}}))
	expect.Equal(t, "the choice shown", sent.Reply().Selects()[0].DefaultValues[0].ID, old.ID)
	f.ada.Choose(sent.Reply(), "role", "@Champion")
	choice := receive(t, f.events.interactions)
	expect.NoError(t, choice.Responder.Acknowledge())
	expect.Equal(t, "the role chosen", choice.MessageComponentData().Values[0], champion.ID.String())
}
