package render

import (
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
)

// blockQuote gives the rest of a message a stripe, as a card has.
const blockQuote = ">>> "

// WithoutEmbeds writes a message's cards as text, for a channel where the bot may not embed.
// Under a large grid, the lines that do not fit are left out.
func WithoutEmbeds(message *Message) *Message {
	bare, quote := *message, blockQuote
	bare.Embeds = nil
	add := func(line string) bool {
		text := strings.TrimSpace(bare.Content + "\n" + line)
		fits := utf8.RuneCountInString(text) <= maxContent
		if fits {
			bare.Content = text
		}
		return fits
	}
	for _, embed := range message.Embeds {
		heading := embed.Title
		if embed.Author != nil {
			heading = strings.TrimSuffix(escape(embed.Author.Name)+dot+heading, dot)
		}
		if heading != "" {
			add(bold(heading))
		}
		for line := range strings.Lines(strings.TrimSpace(embed.Description + "\n" + fieldsAsText(embed.Fields))) {
			if !add(quote + strings.TrimSpace(line)) {
				break
			}
			quote = ""
		}
	}
	return &bare
}

// fieldsAsText puts inline fields on one line, and each of the others under its name.
func fieldsAsText(fields []*discordgo.MessageEmbedField) string {
	var figures, sections []string
	for _, field := range fields {
		if field.Inline {
			figures = append(figures, field.Name+": **"+field.Value+"**")
		} else {
			sections = append(sections, "**"+field.Name+"**\n"+field.Value)
		}
	}
	return strings.TrimSpace(strings.Join(figures, dot) + "\n" + strings.Join(sections, "\n"))
}
