package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
)

// AskReset asks before emptying leaderboards.
func (p *Printer) AskReset(admin match.Seat, size int) *Message {
	question := p.fill("admin.ask_reset_size", places{"Size": dimensions(size)})
	if size == match.EverySize {
		question = p.say("admin.ask_reset_all")
	}
	return p.ask(question, Control{Server: admin.Scope.Server, Owner: admin.User, Size: size}, VerbReset, p.say("button.reset"))
}

// WasReset confirms a reset.
func (p *Printer) WasReset(size int) Notice {
	if size == match.EverySize {
		return p.Notice("admin.was_reset_all")
	}
	return Notice(p.fill("admin.was_reset_size", places{"Size": dimensions(size)}))
}

// Channels shows where boards may be public, with the controls to change it.
func (p *Printer) Channels(admin match.Seat, channels []match.ChannelID) *Message {
	text := p.say("admin.public_anywhere")
	if len(channels) > 0 {
		text = p.fill("admin.public_only_in", places{"Channels": channelList(channels)})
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
			Placeholder:   p.say("admin.choose_channels"),
			MinValues:     new(0),
			DefaultValues: chosen,
			MaxValues:     match.MaxChannels,
			ChannelTypes: []discordgo.ChannelType{
				discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildForum,
				discordgo.ChannelTypeGuildStageVoice, discordgo.ChannelTypeGuildMedia,
			},
		}}},
		row(disabledIf(len(channels) == 0, control.button(VerbAnywhere, p.say("button.anywhere")))),
	}
	return message
}
