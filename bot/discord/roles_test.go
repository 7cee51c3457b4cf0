package discord_test

import (
	"net/http"
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestOnlyAnUnknownMemberHasLeft(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	check := func(what string, wantMember, wantError bool) {
		member, err := f.client.IsMember(t.Context(), f.Server.ID.String(), f.ada.User.ID.String())
		expect.Equal(t, what, [2]bool{member, err != nil}, [2]bool{wantMember, wantError})
	}
	check("a member", true, false)
	f.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{Status: http.StatusNotFound} })
	check("another 404", false, true)
	f.SetFaults(nil)
	f.Server.Leave(f.ada.User)
	check("after leaving", false, false)
	f.Server.RemoveBot()
	check("without the bot", false, true)
}

func TestARoleIsNotifiedOnlyIfNamedAndPingable(t *testing.T) {
	f := newFixture(t, simulator.Config{NoRateLimits: true})
	role := f.Server.AddRole("Players", simulator.RoleTraits{})
	role.Give(f.ada.User)
	notified := func(nonce string, roles ...string) int {
		message := &discord.Message{Content: "<@&" + role.ID.String() + ">", AllowedMentions: &discordgo.MessageAllowedMentions{Roles: roles}}
		_, err := f.client.Post(t.Context(), f.General.ID.String(), nonce, message)
		expect.NoError(t, err)
		posts := f.General.Posts()
		return len(posts[len(posts)-1].Notified)
	}
	expect.Equal(t, "not mentionable", notified("a", role.ID.String()), 0)
	role.SetMentionable(true)
	expect.Equal(t, "not named", notified("b"), 0)
	expect.Equal(t, "mentionable", notified("c", role.ID.String()), 1)
	role.SetMentionable(false)
	f.General.SetOverwrite(f.Server.BotRole(), simulator.MentionEveryone, 0)
	expect.Equal(t, "with Mention Everyone", notified("d", role.ID.String()), 1)
}

func TestAForumPostNamesItsParent(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	forum := f.Server.AddChannelOfType("forum", simulator.ForumChannel)
	post := forum.AddThread("results")
	post.SetLocked(true)
	channel, err := f.client.Channel(t.Context(), post.ID.String())
	expect.NoError(t, err)
	expect.Equal(t, "type", channel.Type, discordgo.ChannelTypeGuildPublicThread)
	expect.Equal(t, "parent", channel.ParentID, forum.ID.String())
	expect.Equal(t, "locked", channel.Thread.Locked, true)
}
