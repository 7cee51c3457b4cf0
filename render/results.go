package render

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// Why a choice for the results is refused.
const (
	OffAndOn       Notice = "`off` stops the posts and the role, so it can't go with `channel` or `role`. Nothing was changed."
	RoleNotYours   Notice = "You couldn't give that role yourself: that takes Manage Roles, and a role of your own above it. Nothing was changed."
	RoleNotGivable Notice = "Nobody can give that role: it is @everyone, or belongs to an app. Nothing was changed."
	NotAMember     Notice = "I was added here for commands only, so I can't post or give roles. Add me to the server as a bot first."
	DiscordAway    Notice = "Discord didn't answer me just now, so nothing was changed. Try again in a moment."
)

// UnknownZone refuses a time zone.
func UnknownZone(typed string) Notice {
	return Notice(fmt.Sprintf("“%s” names no single time zone. Pick one from the list as you type, such as `Europe/Berlin`. Nothing was changed.", escape(plain(typed))))
}

func channelMention(channel match.ChannelID) string { return "<#" + channel.String() + ">" }

// obstacle says what is wrong, and how to mend it.
func obstacle(trouble match.Trouble) string {
	channel := channelMention(trouble.Channel)
	switch trouble.Cause {
	case match.ChannelGone:
		return "The channel for results no longer exists."
	case match.CannotView:
		return "I lack the permission **View Channel** in " + channel + ", or am not in this server as a bot."
	case match.CannotSend:
		return "I lack the permission **Send Messages** in " + channel + "."
	case match.CannotEmbed:
		return "I lack the permission **Embed Links** in " + channel + "."
	case match.RoleGone:
		return "The winner's role no longer exists."
	case match.CannotManageRoles:
		return "I lack the permission **Manage Roles**. The link below grants it."
	case match.RoleTooHigh:
		return "The winner's role is not below my own. Drag mine above it in the server's settings."
	case match.RoleTooStrong:
		return "That role carries moderating powers, which a game must not hand out."
	default:
		return "Discord refuses my posts in " + channel + "."
	}
}

// withRoleLink adds the link that grants Manage Roles, if that is what is missing.
func withRoleLink(message *Message, trouble match.Trouble, link string) *Message {
	if trouble.Cause == match.CannotManageRoles {
		message.Components = append(message.Components, row(linkButton("Grant Manage Roles", link)))
	}
	return message
}

// ResultsRefused says why a channel or a role was not taken.
func ResultsRefused(trouble match.Trouble, roleLink string) *Message {
	return withRoleLink(Notice(obstacle(trouble)+" Nothing was changed.").Message(), trouble, roleLink)
}

// Paused tells an admin of trouble that has come up since the results were set up.
func Paused(trouble match.Trouble, roleLink string) *Message {
	heading := "⚠️ I can't post this server's results."
	if trouble.Channel == 0 {
		heading = "⚠️ I can't pass on the winner's role."
	}
	text := heading + " " + obstacle(trouble) + "\nOnce that is mended, `/2048-admin results` tries again."
	return withRoleLink(Notice(text).Message(), trouble, roleLink)
}

// Results shows an admin what is posted where.
func Results(agenda *match.Agenda, roleLink string) *Message {
	server, season := &agenda.Server, &agenda.Season
	channel, role := "None", "None"
	text := "I post nothing unasked. Choose a `channel` for a live leaderboard and each day's and week's results."
	if server.Results.On() {
		channel = channelMention(server.Results.Channel)
		text = "That channel gets a live leaderboard, and the results of each day and week that had players. No post pings anyone."
	}
	if server.Results.Role != 0 {
		role = "<@&" + server.Results.Role.String() + ">"
		text += "\nWhile results are posted, each week's 4×4 winner gets the role."
	}
	today := server.Calendar.Day(agenda.Now)
	text += fmt.Sprintf("\nToday ends %s, and tomorrow %s.", relative(server.Calendar.Start(today+1)), relative(server.Calendar.Start(today+2)))
	embed := &discordgo.MessageEmbed{
		Title: "Results", Description: text,
		Fields: []*discordgo.MessageEmbedField{
			inline("Channel", channel), inline("Time zone", escape(server.Calendar.ZoneName())), inline("Winner's role", role),
		},
	}
	for _, trouble := range []match.Trouble{season.PostTrouble, season.RoleTrouble} {
		if trouble.Cause != match.NoTrouble {
			embed.Fields = append(embed.Fields, field("⚠️ Paused", obstacle(trouble)))
		}
	}
	return withRoleLink(Private(card(embed)), season.RoleTrouble, roleLink)
}
