package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// AdminOnly refuses a member who is no admin.
const AdminOnly Notice = "That needs the Manage Server permission."

func leaderboardsOf(size int) string {
	if size == match.EverySize {
		return "every leaderboard of this server, with the daily and event standings and the champions"
	}
	return "the " + dimensions(size) + " leaderboards of this server, with their weekly champions"
}

// AskReset asks before emptying leaderboards.
func AskReset(admin match.Seat, size int) *Message {
	question := "Empty " + leaderboardsOf(size) + "? Games under way go on unranked. This can't be undone."
	return ask(Notice(question), Control{Server: admin.Scope.Server, Owner: admin.User, Size: size}, VerbReset, "Reset")
}

// WasReset confirms a reset.
func WasReset(size int) Notice { return Notice("Emptied " + leaderboardsOf(size) + ".") }

// Channels shows where boards may be public, with the controls to change it.
func Channels(admin match.Seat, channels []match.ChannelID) *Message {
	text := "Boards can be public in **every channel**."
	if len(channels) > 0 {
		text = "Boards can be public only in " + channelList(channels) + ", threads included. Elsewhere they are private."
	}
	control := Control{Verb: VerbChannels, Server: admin.Scope.Server, Owner: admin.User}
	chosen := make([]discordgo.SelectMenuDefaultValue, len(channels))
	for i, channel := range channels {
		chosen[i] = discordgo.SelectMenuDefaultValue{ID: channel.String(), Type: discordgo.SelectMenuDefaultValueChannel}
	}
	message := Notice(text).Message()
	message.Components = []discordgo.MessageComponent{
		discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.SelectMenu{
			MenuType:      discordgo.ChannelSelectMenu,
			CustomID:      control.String(),
			Placeholder:   "Choose all the channels for public boards",
			MinValues:     new(0),
			DefaultValues: chosen,
			MaxValues:     match.MaxChannels,
			ChannelTypes: []discordgo.ChannelType{
				discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildForum,
				discordgo.ChannelTypeGuildStageVoice, discordgo.ChannelTypeGuildMedia,
			},
		}}},
		row(disabledIf(len(channels) == 0, control.button(VerbAnywhere, "Allow everywhere"))),
	}
	return message
}
