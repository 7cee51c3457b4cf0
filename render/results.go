package render

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// UnknownZone refuses a time zone.
func (p *Printer) UnknownZone(typed string) Notice {
	return Notice(p.fill("results.unknown_zone", places{"Word": escape(plain(typed))}))
}

var obstacles = map[match.Cause]Key{
	match.ChannelGone:       "trouble.channel_gone",
	match.CannotView:        "trouble.cannot_view",
	match.CannotSend:        "trouble.cannot_send",
	match.CannotEmbed:       "trouble.cannot_embed",
	match.RoleGone:          "trouble.role_gone",
	match.CannotManageRoles: "trouble.cannot_manage_roles",
	match.RoleTooHigh:       "trouble.role_too_high",
	match.RoleTooStrong:     "trouble.role_too_strong",
}

// obstacle says what is wrong, and how to mend it.
func (p *Printer) obstacle(trouble match.Trouble) string {
	return p.fill(cmp.Or(obstacles[trouble.Cause], "trouble.refused"), places{"Channel": channelMention(trouble.Channel)})
}

// withRoleLink adds the link that grants Manage Roles, if that is what is missing.
func (p *Printer) withRoleLink(message *Message, trouble match.Trouble, link string) *Message {
	if trouble.Cause == match.CannotManageRoles {
		message.Components = append(message.Components, row(linkButton(p.say("button.grant_roles"), link)))
	}
	return message
}

// ResultsRefused says why a channel or a role was not taken.
func (p *Printer) ResultsRefused(trouble match.Trouble, roleLink string) *Message {
	return p.withRoleLink(Notice(p.obstacle(trouble)+" "+p.say("notice.cancelled")).Message(), trouble, roleLink)
}

// Paused tells an admin of trouble that has come up since the results were set up.
func (p *Printer) Paused(trouble match.Trouble, roleLink string) *Message {
	heading := p.say("results.posts_paused")
	if trouble.Channel == 0 {
		heading = p.say("results.role_paused")
	}
	text := heading + " " + p.obstacle(trouble) + "\n" + p.say("results.retry")
	return p.withRoleLink(Notice(text).Message(), trouble, roleLink)
}

// Results shows an admin what is posted where.
func (p *Printer) Results(agenda *match.Agenda, roleLink string) *Message {
	server, season := &agenda.Server, &agenda.Season
	channel, role := p.say("results.none"), p.say("results.none")
	text := p.say("results.off")
	if server.Results.On() {
		channel = channelMention(server.Results.Channel)
		text = p.say("results.on")
	}
	if server.Results.Role != 0 {
		role = "<@&" + server.Results.Role.String() + ">"
		text += "\n" + p.say("results.role_given")
	}
	today := server.Calendar.Day(agenda.Now)
	text += "\n" + p.fill("results.days_end", places{"When": relative(server.Calendar.Start(today + 1)), "Later": relative(server.Calendar.Start(today + 2))})
	embed := &discordgo.MessageEmbed{
		Title: p.say("results.title"), Description: text,
		Fields: []*discordgo.MessageEmbedField{
			field(p.say("results.channel"), channel), field(p.say("results.zone"), escape(server.Calendar.ZoneName())), field(p.say("results.role"), role),
		},
	}
	for _, trouble := range []match.Trouble{season.PostTrouble, season.RoleTrouble} {
		if trouble.Cause != match.NoTrouble {
			embed.Fields = append(embed.Fields, field(p.say("results.paused"), p.obstacle(trouble)))
		}
	}
	return p.withRoleLink(Private(card(embed)), season.RoleTrouble, roleLink)
}
