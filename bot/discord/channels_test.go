package discord_test

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestAHiddenChannelIsNotADeletedOne(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	hidden, deleted := f.Server.AddChannel("staff"), f.Server.AddChannel("old")
	hidden.SetOverwrite(f.Server.Everyone(), 0, simulator.ViewChannel)
	deleted.Delete()
	for channel, want := range map[*simulator.Channel]error{f.General: nil, hidden: discord.ErrNoAccess, deleted: discord.ErrChannelDeleted} {
		_, err := f.client.Channel(t.Context(), channel.ID.String())
		expect.ErrorIs(t, channel.Name, err, want)
	}
	listed, err := f.client.Channels(t.Context(), f.Server.ID.String())
	expect.NoError(t, err)
	expect.Equal(t, "channels listed", len(listed), 1)
}

func TestOverwritesApplyInDiscordsOrder(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	const everyone = int64(simulator.DefaultPermissions)
	server, bot := f.Server.ID.String(), f.app.ID
	muted, champion := f.Server.AddRole("Muted", simulator.RoleTraits{}), f.Server.AddRole("Champion", simulator.RoleTraits{})
	muted.Give(f.Bot())
	f.General.SetOverwrite(f.Server.Everyone(), 0, simulator.SendMessages|simulator.AttachFiles)
	f.General.SetOverwrite(muted, 0, simulator.SendMessages|simulator.EmbedLinks)
	f.General.SetOverwrite(f.Server.BotRole(), simulator.SendMessages, 0)
	f.General.SetOverwrite(champion, simulator.ManageMessages, 0)

	roles, err := f.client.Roles(t.Context(), server)
	expect.NoError(t, err)
	held, err := f.client.MemberRoles(t.Context(), server, bot)
	expect.NoError(t, err)
	channels, err := f.client.Channels(t.Context(), server)
	expect.NoError(t, err)
	expect.Equal(t, "permissions", roles.PermissionsIn(channels[0], bot, held), everyone&^(discordgo.PermissionAttachFiles|discordgo.PermissionEmbedLinks))
	granted, _ := channels[0].OverwritesFor(champion.ID.String())
	expect.Equal(t, "granted", granted, discordgo.PermissionManageMessages)
}

func TestAtOnePositionTheOlderRoleRanksHigher(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	older := f.Server.AddRole("Older", simulator.RoleTraits{})
	f.Server.RemoveBot()
	f.Server.AddBot()
	f.Server.BotRole().SetPermissions(simulator.ManageRoles)
	newer, higher := f.Server.AddRole("Newer", simulator.RoleTraits{}), f.Server.AddRole("Higher", simulator.RoleTraits{Position: 2})
	server, ada := f.Server.ID.String(), f.ada.User.ID.String()
	roles, err := f.client.Roles(t.Context(), server)
	expect.NoError(t, err)
	held, err := f.client.MemberRoles(t.Context(), server, f.app.ID)
	expect.NoError(t, err)
	expect.Equal(t, "the bot manages roles", roles.CanManage(f.app.ID, held), true)
	expect.Equal(t, "ada manages roles", roles.CanManage(ada, nil), false)
	for role, want := range map[*simulator.Role]bool{older: false, newer: true, higher: false} {
		expect.Equal(t, "outranks "+role.Name, roles.Outranks(f.app.ID, held, roles.Find(role.ID.String())), want)
		expect.Equal(t, "gave "+role.Name, f.client.GiveRole(t.Context(), server, ada, role.ID.String()) == nil, want)
	}

	counts, err := f.client.RoleCounts(t.Context(), server)
	expect.NoError(t, err)
	expect.Equal(t, "holders of Older and Newer", [2]int{counts[older.ID.String()], counts[newer.ID.String()]}, [2]int{0, 1})

	f.Server.RequireTwoFactor(true)
	expect.ErrorIs(t, "TakeRole", f.client.TakeRole(t.Context(), server, ada, newer.ID.String()), discord.ErrTwoFactor)
}

func TestTheNonceOfADeletedPostIsRefused(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	_, err := f.client.Post(t.Context(), f.General.ID.String(), "once", board("day"))
	expect.NoError(t, err)
	f.Delete(f.General.Posts()[0])
	_, err = f.client.Post(t.Context(), f.General.ID.String(), "once", board("day"))
	expect.ErrorIs(t, "the repeat", err, discord.ErrMessageDeleted)
}

func TestAPostUnarchivesAThreadUnlessItIsLocked(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.General.SetAppPermissions(simulator.DefaultPermissions | simulator.SendMessagesInThreads)
	thread := f.General.AddThread("side")
	post := func(nonce string) (string, error) {
		return f.client.Post(t.Context(), thread.ID.String(), nonce, board("day"))
	}
	id, err := post("first")
	expect.NoError(t, err)
	edit := func() error { return f.edit(t.Context(), thread.ID.String(), id, board("edited")) }

	thread.SetArchived(true)
	thread.SetLocked(true)
	_, err = post("second")
	expect.Equal(t, "a post is refused as locked", discord.HasCode(err, 160005), true)
	thread.SetLocked(false)
	expect.Equal(t, "an edit is refused as archived", discord.HasCode(edit(), 50083), true)
	_, err = post("second")
	expect.NoError(t, err)
	expect.NoError(t, edit())
}

func TestAPostAndItsEditCarryPictures(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	withPicture := func(name, data string) *discord.Message {
		return &discord.Message{
			Embeds: []*discordgo.MessageEmbed{{Image: &discordgo.MessageEmbedImage{URL: "attachment://" + name}}},
			Files:  []*discordgo.File{{Name: name, Reader: strings.NewReader(data)}},
		}
	}
	id, err := f.client.Post(t.Context(), f.General.ID.String(), "once", withPicture("a.gif", "GIF89a"))
	expect.NoError(t, err)
	expect.Equal(t, "the post's picture", f.General.Posts()[0].Attachments[0].ContentType, "image/gif")
	expect.NoError(t, f.edit(t.Context(), f.General.ID.String(), id, withPicture("b.png", "\x89PNG\r\n\x1a\n")))
	expect.Equal(t, "the edit's picture", f.General.Posts()[0].Attachments[0].ContentType, "image/png")
}
