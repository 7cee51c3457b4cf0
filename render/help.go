package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Links are the addresses that help offers. Either may be empty.
type Links struct{ Privacy, Support string }

// Audience is who reads a help card, which decides what it offers.
type Audience uint8

// The audiences. Each gets all that the one before it gets.
const (
	OutsideServers Audience = iota
	ServerMember
	ServerAdmin
)

// Welcome is the card that the bot posts when it joins a server. Everybody sees its Set up button,
// which refuses all but admins.
func (p *Printer) Welcome() *Message {
	return card(&discordgo.MessageEmbed{Title: p.say("welcome.title"), Description: p.say("welcome.text")},
		row(p.gameButtons(ServerMember)...), row(p.setupButton()))
}

// QuickStart is the answer to the help command. It fits one screen of a phone, and leads to [Printer.Commands].
func (p *Printer) QuickStart(links Links, audience Audience) *Message {
	embed := &discordgo.MessageEmbed{Title: p.say("help.title"), Description: p.say("help.basics") + "\n\n" + p.say("help.games_anywhere")}
	more := []discordgo.Button{Control{}.button(VerbCommands, p.say("button.commands"))}
	if audience >= ServerMember {
		embed.Description += "\n" + p.say("help.games_in_server")
	}
	if audience == ServerAdmin {
		more = append(more, p.setupButton())
	}
	return Private(card(embed, rows(p.gameButtons(audience), more, p.linkButtons(links))...))
}

// Commands lists the commands on one screen of a phone.
func (p *Printer) Commands() *Message {
	var groups []string
	for _, group := range []Key{"help.play_lines", "help.compete_lines", "help.improve_lines", "help.you_lines"} {
		groups = append(groups, p.say(group))
	}
	return Private(card(&discordgo.MessageEmbed{
		Title: p.say("help.commands"), Description: strings.Join(groups, "\n\n") + "\n" + p.say("help.admins_lines"),
	}, row(playButton(p.say("button.play")))))
}

func (p *Printer) gameButtons(audience Audience) []discordgo.Button {
	play, puzzle := playButton(p.say("button.play")), Control{}.button(VerbPuzzle, p.say("button.puzzle"))
	if audience == OutsideServers {
		return []discordgo.Button{play, puzzle}
	}
	return []discordgo.Button{play, Control{}.button(VerbDaily, p.say("button.daily")), puzzle, Control{}.button(VerbRelay, p.say("button.relay"))}
}

func (p *Printer) setupButton() discordgo.Button {
	return Control{}.button(VerbSetup, p.say("button.setup"))
}

func (p *Printer) linkButtons(links Links) (buttons []discordgo.Button) {
	if links.Privacy != "" {
		buttons = append(buttons, linkButton(p.say("button.privacy"), links.Privacy))
	}
	if links.Support != "" {
		buttons = append(buttons, linkButton(p.say("button.report"), links.Support))
	}
	return buttons
}
