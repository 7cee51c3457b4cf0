package announce

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/season"
)

// powers are the permissions that a game must not hand out.
const powers = discordgo.PermissionAdministrator | discordgo.PermissionManageServer | discordgo.PermissionManageRoles |
	discordgo.PermissionManageChannels | discordgo.PermissionManageMessages | discordgo.PermissionManageThreads |
	discordgo.PermissionManageNicknames | discordgo.PermissionManageWebhooks | discordgo.PermissionManageEmojis |
	discordgo.PermissionManageEvents | discordgo.PermissionKickMembers | discordgo.PermissionBanMembers |
	discordgo.PermissionModerateMembers | discordgo.PermissionMentionEveryone | discordgo.PermissionViewAuditLogs |
	discordgo.PermissionVoiceMuteMembers | discordgo.PermissionVoiceDeafenMembers | discordgo.PermissionVoiceMoveMembers |
	discordgo.PermissionViewGuildInsights | discord.PermissionViewMonetizationAnalytics | discord.PermissionCreateExpressions |
	discord.PermissionCreateEvents | discord.PermissionPinMessages | discord.PermissionBypassSlowmode

// MissingPermission is the first that the posts need and that these permissions lack, if any.
func MissingPermission(permissions int64) season.Cause {
	switch {
	case permissions&discordgo.PermissionAdministrator != 0:
		return season.NoFailure
	case permissions&discordgo.PermissionViewChannel == 0:
		return season.CannotView
	case permissions&discordgo.PermissionSendMessages == 0:
		return season.CannotSend
	case permissions&discordgo.PermissionEmbedLinks == 0:
		return season.CannotEmbed
	}
	return season.NoFailure
}

// CheckChannel asks Discord what keeps the bot from posting in a channel. It fails only for a transient reason.
func (h *Announcer) CheckChannel(ctx context.Context, server match.ServerID, id match.ChannelID) (season.Cause, error) {
	channel, err := h.Client.Channel(ctx, id.String())
	if refused(err) {
		return channelRefusal(err), nil
	}
	if err != nil {
		return season.NoFailure, err
	}
	roles, err := h.ReadRoles(ctx, server)
	if err != nil {
		return season.CannotView, ignoreRefusal(err)
	}
	return MissingPermission(roles.PermissionsIn(channel, h.App.String(), roles.own)), nil
}

func channelRefusal(err error) season.Cause {
	switch {
	case errors.Is(err, discord.ErrChannelDeleted):
		return season.ChannelGone
	case errors.Is(err, discord.ErrNoAccess):
		return season.CannotView
	}
	return season.PostRefused
}

// Roles are a server's roles, and those of them that the bot has.
type Roles struct {
	discord.Roles
	own []string
}

// ReadRoles reads them from Discord.
func (h *Announcer) ReadRoles(ctx context.Context, server match.ServerID) (roles Roles, err error) {
	if roles.Roles, err = h.Client.Roles(ctx, server.String()); err == nil {
		roles.own, err = h.Client.MemberRoles(ctx, server.String(), h.App.String())
	}
	return roles, err
}

// CheckRole tells what keeps the bot from giving a role to a winner. Powers that a channel grants the role
// count too, if the bot can view that channel.
func (h *Announcer) CheckRole(ctx context.Context, roles *Roles, id match.RoleID) (season.Cause, error) {
	role := roles.Find(id.String())
	if role == nil {
		return season.RoleGone, nil
	}
	channels, err := h.Client.Channels(ctx, roles.ServerID)
	switch {
	case err != nil:
		return season.NoFailure, err
	case (role.Permissions|discord.GrantedByOverwrites(channels, role.ID))&powers != 0:
		return season.RoleTooStrong, nil
	case !roles.CanManage(h.App.String(), roles.own):
		return season.CannotManageRoles, nil
	case !roles.Outranks(h.App.String(), roles.own, role):
		return season.RoleTooHigh, nil
	}
	return season.NoFailure, nil
}
