package render

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

type permission struct {
	bit  int64
	name Key
}

// powers are the permissions that a game must not hand out. discordgo has no names for the last five.
var powers = []permission{
	{discordgo.PermissionAdministrator, "permission.administrator"},
	{discordgo.PermissionManageServer, "permission.manage_server"},
	{discordgo.PermissionManageRoles, "permission.manage_roles"},
	{discordgo.PermissionManageChannels, "permission.manage_channels"},
	{discordgo.PermissionManageMessages, "permission.manage_messages"},
	{discordgo.PermissionManageThreads, "permission.manage_threads"},
	{discordgo.PermissionManageNicknames, "permission.manage_nicknames"},
	{discordgo.PermissionManageWebhooks, "permission.manage_webhooks"},
	{discordgo.PermissionManageEmojis, "permission.manage_expressions"},
	{discordgo.PermissionManageEvents, "permission.manage_events"},
	{discordgo.PermissionKickMembers, "permission.kick"},
	{discordgo.PermissionBanMembers, "permission.ban"},
	{discordgo.PermissionModerateMembers, "permission.time_out"},
	{discordgo.PermissionMentionEveryone, "permission.mention_everyone"},
	{discordgo.PermissionViewAuditLogs, "permission.audit_log"},
	{discordgo.PermissionVoiceMuteMembers, "permission.mute"},
	{discordgo.PermissionVoiceDeafenMembers, "permission.deafen"},
	{discordgo.PermissionVoiceMoveMembers, "permission.move"},
	{discordgo.PermissionViewGuildInsights, "permission.insights"},
	{1 << 41, "permission.monetization"},
	{1 << 43, "permission.create_expressions"},
	{1 << 44, "permission.create_events"},
	{1 << 51, "permission.pin"},
	{1 << 52, "permission.slowmode"},
}

// Powers returns those of some permissions that a game must not hand out.
func Powers(permissions int64) (found int64) {
	for _, power := range powers {
		found |= permissions & power.bit
	}
	return found
}

var reactionPermissions = []permission{
	{discordgo.PermissionViewChannel, "permission.view"},
	{discordgo.PermissionAddReactions, "permission.react"},
	{discordgo.PermissionReadMessageHistory, "permission.history"},
}

func (p *Printer) permissionList(permissions int64) string {
	var names []string
	for _, permission := range slices.Concat(reactionPermissions, powers) {
		if permissions&permission.bit != 0 {
			names = append(names, "**"+p.say(permission.name)+"**")
		}
	}
	return strings.Join(names, ", ")
}

// ReactionsLack says that a board has buttons because the bot lacks these permissions.
func (p *Printer) ReactionsLack(missing int64) Notice {
	return Notice(p.fill("notice.reactions_lack", places{"Permissions": p.permissionList(missing)}))
}
