package bot

import (
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

// request is an interaction, parsed.
type request struct {
	*discord.Interaction
	route     string
	input     play.Input
	options   options                // of a command
	control   render.Control         // of a click
	words     func() *render.Printer // of its replies
	tokenEnds time.Time
	doubted   bool // the clicked message may be behind after a failure
}

// parse finds the request's route and fills in the rest of its input.
func (r *request) parse() (route, error) {
	var found route
	var name string
	switch data := r.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		name, r.options = commandPath(data)
		found = commandRoutes[name]
	case discordgo.MessageComponentInteractionData:
		control, err := render.ParseControl(data.CustomID)
		if err != nil || control.Server != 0 && control.Server != match.ParseID[match.ServerID](r.GuildID) {
			return route{}, errUnknown
		}
		name, r.control = string(control.Verb), control
		found = controlRoutes[control.Verb]
	}
	if found.handle == nil {
		return route{}, errUnknown
	}
	r.route = name
	r.input.Name, r.input.Scope = displayName(r.Actor(), r.Member), r.scope()
	r.input.Place = match.Place{
		Channel: match.ParseID[match.ChannelID](r.ChannelID), Parent: match.ParseID[match.ChannelID](r.ParentChannelID()),
	}
	return found, nil
}

// scope is the one that a control names, so that its game is found even if the app has since been
// added to the server. Otherwise it follows from how the app is installed there.
func (r *request) scope() match.Scope {
	switch {
	case r.control.Server != 0:
		return match.Scope{Server: r.control.Server}
	case r.control.Owner == 0 && r.InstalledInServer():
		return match.Scope{Server: match.ParseID[match.ServerID](r.GuildID)}
	default:
		return match.Scope{User: r.input.User}
	}
}

func (r *request) byOwner() bool { return r.control.Owner == 0 || r.control.Owner == r.input.User }

// by is checked here too, since a server can open a command to any role.
func (r *request) by(who staff) bool { return r.Member != nil && r.Member.Permissions&int64(who) != 0 }

func (r *request) clickedMessage() match.MessageID {
	return match.ParseID[match.MessageID](r.Message.ID)
}

func (r *request) clickedInPrivate() bool {
	return r.Message.Flags&discordgo.MessageFlagsEphemeral != 0
}

// address is the clicked message, with the ways to edit it.
func (r *request) address() address {
	to := address{message: r.clickedMessage(), token: r.Responder, tokenEnds: r.tokenEnds}
	if !r.clickedInPrivate() {
		to.channel = r.editableChannel()
	}
	return to
}

// editableChannel is the request's channel if the bot can edit messages there without a token, or else 0.
func (r *request) editableChannel() match.ChannelID {
	if r.InBotDM() || r.InstalledInServer() && r.botMay(discordgo.PermissionViewChannel) {
		return r.input.Place.Channel
	}
	return 0
}

// botMay reports whether the bot has all of these permissions in the request's channel.
func (r *request) botMay(permissions int64) bool {
	return r.AppPermissions&permissions == permissions || r.AppPermissions&discordgo.PermissionAdministrator != 0
}

// botMayEmbed reports whether edits through the request's channel keep their embeds.
func (r *request) botMayEmbed() bool {
	if r.input.Place.Parent != 0 {
		return r.botMay(discordgo.PermissionEmbedLinks|discordgo.PermissionSendMessagesInThreads) || r.botMay(discord.EmbedPermissions)
	}
	return r.GuildID == "" || r.botMay(discord.EmbedPermissions)
}

// displayName is a person's name as others see it there, unless nothing of that can be seen.
func displayName(user *discordgo.User, member *discordgo.Member) string {
	return render.Legible(orZero(member).Nick, user.GlobalName, user.Username)
}
