package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/season"
)

// resetEffects is all that a reset does. Each effect is named only if it applies to the server at that size.
var resetEffects = []struct {
	key     Key
	applies func(state *season.ServerState, size int) bool
}{
	{"reset.one_size", func(_ *season.ServerState, size int) bool { return size != match.AllSizes }},
	{"reset.every_size", isFullReset},
	{"reset.contests", isFullReset},
	{"reset.games", func(*season.ServerState, int) bool { return true }},
	{"reset.no_second_try", isFullReset},
	{"reset.streak", isFullReset},
	{"reset.relay", isFullReset},
	{"reset.event", func(state *season.ServerState, size int) bool {
		return isFullReset(state, size) && state.Server.Event.Running(state.Now)
	}},
	{"reset.role", func(state *season.ServerState, size int) bool {
		after := *state
		after.Season.Reset(size)
		return len(after.RoleWinners()) < len(state.RoleWinners())
	}},
}

func isFullReset(_ *season.ServerState, size int) bool { return size == match.AllSizes }

func (p *Printer) resetList(state *season.ServerState, size int) (list string) {
	for _, effect := range resetEffects {
		if effect.applies(state, size) {
			list += "\n- " + p.fill(effect.key, places{"Size": dimensions(size), "Name": escape(p.eventName(state.Server.Event.Name))})
		}
	}
	return list
}

// ResetQuestion asks before a reset, and lists what it would do.
func (p *Printer) ResetQuestion(admin match.UserID, state *season.ServerState, size int) *Message {
	control := Control{Server: state.Scope.Server, Owner: admin, Size: size}
	return p.ask(p.say("reset.ask")+p.resetList(state, size), control, VerbReset, p.say("button.reset"))
}

// ResetDone lists what a reset did, from how the server stood before it.
func (p *Printer) ResetDone(before *season.ServerState, size int) Notice {
	return Notice(p.say("reset.done") + p.resetList(before, size))
}

// Channels shows where boards may be public, with the controls to change it.
func (p *Printer) Channels(admin match.PlayerID, channels []match.ChannelID) *Message {
	text := p.say("admin.public_anywhere")
	if len(channels) > 0 {
		text = p.fill("admin.public_only_in", places{"Channels": channelList(channels)})
	}
	control := Control{Server: admin.Scope.Server, Owner: admin.User}
	chosen := make([]discordgo.SelectMenuDefaultValue, len(channels))
	for i, channel := range channels {
		chosen[i] = discordgo.SelectMenuDefaultValue{ID: channel.String(), Type: discordgo.SelectMenuDefaultValueChannel}
	}
	return Notice(text).Message(
		control.selectRow(VerbChannels, discordgo.SelectMenu{
			MenuType:      discordgo.ChannelSelectMenu,
			Placeholder:   p.say("admin.choose_channels"),
			MinValues:     new(0),
			DefaultValues: chosen,
			MaxValues:     match.MaxChannels,
			ChannelTypes: []discordgo.ChannelType{
				discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildForum,
				discordgo.ChannelTypeGuildStageVoice, discordgo.ChannelTypeGuildMedia,
			},
		}),
		row(disabledIf(len(channels) == 0, control.button(VerbAnywhere, p.say("button.anywhere")))))
}
