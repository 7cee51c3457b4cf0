package announce

import (
	"cmp"
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// CheckChannel asks Discord what keeps the bot from posting in a channel. It fails only for a transient reason.
func (a *Announcer) CheckChannel(ctx context.Context, server match.ServerID, id match.ChannelID) (season.Cause, error) {
	channel, permissions, err := a.permissionsIn(ctx, a.ReadRoles(ctx, server), id)
	lacks := func(permission int64) bool { return permissions&permission == 0 }
	switch {
	case refused(err):
		return channelRefusal(err), nil
	case err != nil:
		return season.NoFailure, err
	case lacks(discordgo.PermissionViewChannel):
		return season.CannotView, nil
	case (channel.Type == discordgo.ChannelTypeGuildVoice || channel.Type == discordgo.ChannelTypeGuildStageVoice) && lacks(discordgo.PermissionVoiceConnect):
		return season.CannotConnect, nil
	case channel.Thread == nil && lacks(discordgo.PermissionSendMessages):
		return season.CannotSend, nil
	case channel.Thread != nil && lacks(discordgo.PermissionSendMessagesInThreads):
		return season.CannotSendInThreads, nil
	case channel.Thread != nil && channel.Thread.Locked && lacks(discordgo.PermissionManageThreads):
		return season.ThreadLocked, nil
	case lacks(discordgo.PermissionEmbedLinks):
		return season.CannotEmbed, nil
	}
	return season.NoFailure, nil
}

// permissionsIn reads a channel, and what the bot may do there.
func (a *Announcer) permissionsIn(ctx context.Context, roles *ServerRoles, id match.ChannelID) (discord.Channel, int64, error) {
	channel, err := a.Client.Channel(ctx, id.String())
	governing := channel
	if err == nil && channel.Thread != nil {
		governing, err = a.Client.Channel(ctx, channel.ParentID)
	}
	return channel, roles.PermissionsIn(governing, a.App.String(), roles.own), cmp.Or(err, roles.Err)
}

func channelRefusal(err error) season.Cause {
	switch {
	case errors.Is(err, discord.ErrChannelDeleted):
		return season.ChannelGone
	case errors.Is(err, discord.ErrNoAccess):
		return season.CannotView
	case errors.Is(err, discord.ErrThreadLocked):
		return season.ThreadLocked
	}
	return season.PostRefused
}

// ServerRoles are a server's roles, and those of them that the bot has.
type ServerRoles struct {
	discord.Roles
	own []string
	Err error // why they could not be read; a check of them returns it
}

// ReadRoles asks Discord for a server's roles once, for any number of checks.
func (a *Announcer) ReadRoles(ctx context.Context, server match.ServerID) *ServerRoles {
	var roles ServerRoles
	if roles.Roles, roles.Err = a.Client.Roles(ctx, server.String()); roles.Err == nil {
		roles.own, roles.Err = a.Client.MemberRoles(ctx, server.String(), a.App.String())
	}
	return &roles
}

// BarredForPing keeps Remind me from letting members into a private channel, or locking them out of the server.
const BarredForPing = discordgo.PermissionViewChannel

// CheckRole tells what keeps the bot from giving a role to a member. It counts the powers that the role
// adds to everybody's, in the server and in each channel that the bot can view, and any other barred permissions.
func (a *Announcer) CheckRole(ctx context.Context, roles *ServerRoles, id match.RoleID, barred int64) (failure season.Failure, err error) {
	role := roles.Find(id.String())
	if roles.Err != nil || role == nil {
		return season.Failure{Cause: season.RoleGone}, roles.Err
	}
	channels, err := a.Client.Channels(ctx, roles.ServerID)
	added := role.Permissions &^ roles.Permissions("", nil)
	for _, channel := range channels {
		allowed, _ := channel.OverwritesFor(role.ID)
		added |= allowed &^ roles.PermissionsIn(channel, "", nil)
	}
	switch failure.Powers = render.Powers(added) | added&barred; {
	case failure.Powers != 0:
		failure.Cause = season.RoleTooStrong
	case !roles.CanManage(a.App.String(), roles.own):
		failure.Cause = season.CannotManageRoles
	case !roles.Outranks(a.App.String(), roles.own, role):
		failure.Cause = season.RoleTooHigh
	}
	return failure, err
}

// CheckPing lists what keeps the bot from giving a server's ping role, and Discord from notifying it.
func (a *Announcer) CheckPing(ctx context.Context, state *season.ServerState) (failures []season.Failure, err error) {
	roles, channel := a.ReadRoles(ctx, state.Scope.Server), state.Server.Results.Channel
	failure, err := a.CheckRole(ctx, roles, state.Setup.Ping, BarredForPing)
	if err != nil {
		return nil, err
	}
	if failure.Cause != season.NoFailure {
		failures = append(failures, failure)
	}
	if role := roles.Find(state.Setup.Ping.String()); role == nil || role.Mentionable {
		return failures, nil
	}
	permissions := roles.Permissions(a.App.String(), roles.own)
	if channel != 0 {
		_, permissions, err = a.permissionsIn(ctx, roles, channel)
	}
	if err == nil && permissions&discordgo.PermissionMentionEveryone == 0 {
		failures = append(failures, season.Failure{Cause: season.CannotMention})
	}
	return failures, ignoreRefusal(err)
}
