package render

import (
	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
)

// Links are the addresses that help offers. Either may be empty.
type Links struct{ Privacy, Support string }

// Help explains the game and lists the commands.
func (p *Printer) Help(links Links) *Message {
	buttons := []discordgo.Button{playButton(p.say("button.play"))}
	if links.Privacy != "" {
		buttons = append(buttons, linkButton(p.say("button.privacy"), links.Privacy))
	}
	if links.Support != "" {
		buttons = append(buttons, linkButton(p.say("button.report"), links.Support))
	}
	return Private(card(&discordgo.MessageEmbed{
		Title:       p.say("help.title"),
		Description: p.say("help.rules"),
		Fields: []*discordgo.MessageEmbedField{
			field(p.say("help.play"), p.say("help.play_lines")),
			field(p.say("help.compete"), p.say("help.compete_lines")),
			field(p.say("help.improve"), p.say("help.improve_lines")),
			field(p.say("help.you"), p.say("help.you_lines")),
			field(p.say("help.admins"), p.say("help.admins_lines")),
		},
		Footer: footer(p.fill("help.limit", places{"Number": p.number(engine.MaxActions)})),
	}, row(buttons...)))
}
