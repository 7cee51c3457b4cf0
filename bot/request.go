package bot

import (
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

// request is an interaction, parsed.
type request struct {
	*discord.Interaction
	route        string
	input        play.Input
	options      options                // of a command
	control      render.Control         // of a click
	printer      func() *render.Printer // for its replies, in the user's language
	tokenExpires time.Time
	stale        bool // a failure may have left the clicked message behind the store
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
		name, found = r.parseControl(data.CustomID, controlRoutes)
	case discordgo.ModalSubmitInteractionData:
		name, found = r.parseControl(data.CustomID, formRoutes)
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

// parseControl returns no route for a custom id that is unknown, or another server's.
func (r *request) parseControl(id string, routes map[render.Verb]route) (name string, found route) {
	control, err := render.ParseControl(id)
	if err != nil || control.Server != 0 && control.Server != match.ParseID[match.ServerID](r.GuildID) {
		return "", route{}
	}
	r.control = control
	return string(control.Verb), routes[control.Verb]
}

// scope is where the request's games are stored. A board's button keeps the scope that it was posted
// with, even if the app has since been added to the server. Anything else belongs to the server if
// the app is installed there, and otherwise to the user.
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

// by reports whether the member has any of the permissions. Discord's own check is not enough,
// since a server can open a command to any role.
func (r *request) by(who permissions) bool {
	return r.Member != nil && r.Member.Permissions&int64(who) != 0
}

func (r *request) clickedMessage() match.MessageID {
	return match.ParseID[match.MessageID](r.Message.ID)
}

func (r *request) clickedInPrivate() bool {
	return r.Message.Flags&discordgo.MessageFlagsEphemeral != 0
}

// address is the clicked message, with the ways to edit it.
func (r *request) address() edit.Address {
	to := edit.Address{Message: r.clickedMessage(), Token: r.Responder, TokenExpires: r.tokenExpires}
	if !r.clickedInPrivate() {
		to.Channel = r.editableChannel()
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
func (r *request) botMay(wanted int64) bool {
	return r.AppPermissions&wanted == wanted || r.AppPermissions&discordgo.PermissionAdministrator != 0
}

// botMayEmbed reports whether edits through the request's channel keep their embeds.
func (r *request) botMayEmbed() bool {
	if r.input.Place.Parent != 0 {
		return r.botMay(discordgo.PermissionEmbedLinks|discordgo.PermissionSendMessagesInThreads) || r.botMay(discord.EmbedPermissions)
	}
	return r.GuildID == "" || r.botMay(discord.EmbedPermissions)
}

// displayName is the first of a person's nickname, display name and user name that has a visible character.
func displayName(user *discordgo.User, member *discordgo.Member) string {
	return render.Legible(orZero(member).Nick, user.GlobalName, user.Username)
}
