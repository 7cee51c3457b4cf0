package discord_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func adminCommand(largestSize float64) discord.Command {
	return discord.Command{
		ApplicationCommand: discordgo.ApplicationCommand{
			Name: "admin", Description: "Manage",
			DefaultMemberPermissions: new(int64(discordgo.PermissionManageServer)),
			Options: []*discordgo.ApplicationCommandOption{{
				Type: discordgo.ApplicationCommandOptionSubCommand, Name: "reset", Description: "Reset",
				Options: []*discordgo.ApplicationCommandOption{
					{Type: discordgo.ApplicationCommandOptionInteger, Name: "size", Description: "Size", Required: true, MinValue: new(0.0), MaxValue: largestSize},
					{Type: discordgo.ApplicationCommandOptionString, Name: "period", Description: "Period", Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "Week", Value: "week"}}},
				},
			}},
		},
		Contexts: []discord.Context{discord.ContextServer},
	}
}

func (f *fixture) stale(commands ...discord.Command) string {
	f.t.Helper()
	names, err := f.client.StaleCommands(f.t.Context(), f.app, commands)
	expect.NoError(f.t, err)
	return strings.Join(names, " ")
}

func (f *fixture) registered(name string) simulator.Command {
	f.t.Helper()
	for _, command := range f.Commands() {
		if command.Name == name {
			return command
		}
	}
	f.t.Fatalf("/%s is not registered", name)
	return simulator.Command{}
}

func TestRegisterAndCompareCommands(t *testing.T) {
	f := newFixture(t, simulator.Config{NoRateLimits: true})
	bare := discord.Command{ApplicationCommand: discordgo.ApplicationCommand{Name: "bare", Description: "Bare"}}
	expect.Equal(t, "missing", f.stale(playCommand, adminCommand(8), bare), "admin bare")

	expect.NoError(t, f.client.RegisterCommands(t.Context(), f.app, []discord.Command{playCommand, adminCommand(8), bare}))
	expect.Equal(t, "stale when fresh", f.stale(playCommand, adminCommand(8), bare), "")
	writes := len(f.Calls(simulator.OverwriteCommands))
	expect.NoError(t, f.client.RegisterCommands(t.Context(), f.app, []discord.Command{playCommand, adminCommand(8), bare}))
	expect.Equal(t, "writes when up to date", len(f.Calls(simulator.OverwriteCommands)), writes)
	expect.Equal(t, "changed deep inside", f.stale(playCommand, adminCommand(6)), "admin")
	expect.Equal(t, "permissions", *f.registered("admin").DefaultMemberPermissions, "32")
	play := f.registered("play")
	expect.Equal(t, "contexts and installs", fmt.Sprint(play.Contexts, play.IntegrationTypes), "[0 1 2] [0 1]")
}

func TestRegistrationOutlastsAPassingFailure(t *testing.T) {
	f := newFixture(t, simulator.Config{NoRateLimits: true})
	commands := []discord.Command{playCommand, adminCommand(8)}
	var background sync.WaitGroup

	f.failNext(simulator.OverwriteCommands, simulator.Fault{Status: http.StatusBadRequest})
	if f.client.RegisterCommandsSoon(t.Context(), f.app, commands, &background) == nil {
		t.Error("a lasting refusal was hidden")
	}

	if testing.Short() {
		return // the rest waits out an outage
	}
	f.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{Status: http.StatusBadGateway} })
	expect.NoError(t, f.client.RegisterCommandsSoon(t.Context(), f.app, commands, &background))
	expect.Equal(t, "commands during the outage", len(f.Commands()), 1)
	f.SetFaults(nil)
	background.Wait()
	expect.Equal(t, "commands after it", len(f.Commands()), 2)
}

func TestEntryPointIsKept(t *testing.T) {
	f := newFixture(t, simulator.Config{EntryPoint: true})
	expect.Equal(t, "commands", len(f.Commands()), 2)
	for _, command := range f.Commands() {
		if command.Name != "play" && (command.Type != 4 || command.Handler == 0) {
			t.Errorf("the entry point became %+v", command)
		}
	}
}

func TestCommandsWithoutUserInstall(t *testing.T) {
	f := newFixture(t, simulator.Config{NoUserInstall: true})
	play := f.registered("play")
	expect.Equal(t, "contexts and installs", fmt.Sprint(play.Contexts, play.IntegrationTypes), "[0 1] [0]")
	expect.Equal(t, "the caller's contexts", fmt.Sprint(playCommand.Contexts), "[0 1 2]")
	expect.Equal(t, "stale", f.stale(playCommand), "")
	f.awaitLog("User Install")
}

func TestCommandsAreMentionedAfterARestartThatChangedNothing(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	restarted := discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: f.Token()})
	expect.NoError(t, restarted.RegisterCommands(t.Context(), f.app, []discord.Command{playCommand}))
	expect.Equal(t, "overwrites", len(f.Calls(simulator.OverwriteCommands)), 1)
	_, err := restarted.Post(t.Context(), f.General.ID.String(), "once", &discord.Message{Content: "`/play`"})
	expect.NoError(t, err)
	expect.Equal(t, "content", f.General.Posts()[0].Content, "</play:"+f.Commands()[0].ID.String()+">")
}

func TestAUserCommandNamesItsTarget(t *testing.T) {
	f := connected(t, simulator.Config{})
	duel := discord.Command{ApplicationCommand: discordgo.ApplicationCommand{
		Type: discordgo.UserApplicationCommand, Name: "Duel at 2048", NameLocalizations: &map[discordgo.Locale]string{discordgo.German: "2048-Duell"},
	}}
	for range 2 {
		expect.NoError(t, f.client.RegisterCommands(t.Context(), f.app, []discord.Command{playCommand, duel}))
	}
	expect.Equal(t, "overwrites, with the fixture's", len(f.Calls(simulator.OverwriteCommands)), 2)

	bashir := f.Player("bashir").User
	f.ada.User.SetLocale("de")
	f.ada.RunOn(bashir, "2048-Duell")
	got := receive(t, f.events.interactions)
	expect.NoError(t, got.Responder.Acknowledge())
	expect.Equal(t, "the command", got.ApplicationCommandData().Name, duel.Name)
	expect.Equal(t, "the target", got.ApplicationCommandData().TargetID, bashir.ID.String())
}
