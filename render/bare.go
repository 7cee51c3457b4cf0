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
			heading = escape(embed.Author.Name)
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

func fieldsAsText(fields []*discordgo.MessageEmbedField) string {
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = field.Name + ": **" + field.Value + "**"
	}
	return strings.Join(texts, dot)
}
