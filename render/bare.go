package render

import (
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
)

// WithoutEmbeds writes a message's card as text, for a channel where the bot may not embed.
// Under a large grid, the lines that do not fit are left out; the figures come first.
func WithoutEmbeds(message *Message) *Message {
	bare := *message
	bare.Embeds = nil
	for _, embed := range message.Embeds {
		heading := embed.Title
		if embed.Author != nil {
			heading = strings.TrimSuffix(escape(embed.Author.Name)+dot+heading, dot)
		}
		figures := fieldsAsText(embed.Fields)
		for _, lines := range [][]string{{"**" + heading + "**", embed.Description, figures}, {figures}} {
			if text := strings.TrimSpace(bare.Content + "\n" + strings.Join(lines, "\n")); utf8.RuneCountInString(text) <= maxContent {
				bare.Content = text
				break
			}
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
