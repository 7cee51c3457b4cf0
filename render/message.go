// Package render turns state into Discord messages. It holds the custom ids and, in one catalogue
// for each language, every word that a player reads.
package render

import (
	"bytes"
	"encoding/json"
	"hash/fnv"
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/render/art"
)

// Message is everything that a message shows.
type Message = discordgo.InteractionResponseData

const maxContent = 2000

// Private marks a message as for its reader only, and returns it.
func Private(message *Message) *Message {
	message.Flags |= discordgo.MessageFlagsEphemeral
	return message
}

// PrivateIf is [Private] on a condition.
func PrivateIf(private bool, message *Message) *Message {
	if private {
		return Private(message)
	}
	return message
}

// Digest sums up what a message shows, to tell whether it needs an edit.
func Digest(message *Message) uint64 {
	digest := fnv.New64a()
	_ = json.NewEncoder(digest).Encode(message) // a message has no value that JSON refuses
	return digest.Sum64()
}

// card is a message of one embed, in the colour of the winning tile unless it has its own.
func card(embed *discordgo.MessageEmbed, rows ...discordgo.MessageComponent) *Message {
	if embed.Color == 0 {
		embed.Color = accent(engine.WinningTile)
	}
	return &Message{Embeds: []*discordgo.MessageEmbed{embed}, Components: rows}
}

// withDescribedPicture attaches a picture with the alt text that a screen reader speaks, and shows it in the first embed.
func withDescribedPicture(message *Message, name, contentType, description string, picture []byte) *Message {
	message.Files = append(message.Files, &discordgo.File{Name: name, ContentType: contentType, Reader: describedPicture{bytes.NewReader(picture), description}})
	message.Embeds[0].Image = &discordgo.MessageEmbedImage{URL: "attachment://" + name}
	return message
}

// describedPicture carries alt text, for which discordgo's File has no field.
type describedPicture struct {
	*bytes.Reader
	description string
}

func (p describedPicture) Description() string { return p.description }

// author heads a card with whose it is. It needs no escaping: Discord shows it as it is.
func (p *Printer) author(name, heading string) *discordgo.MessageEmbedAuthor {
	return &discordgo.MessageEmbedAuthor{Name: p.plainName(name) + dot + heading}
}

// accent is the colour of a card's stripe. The tiles below 8 are too pale for one.
func accent(top engine.Tile) int { return art.TileColor(max(top, 3)) }

func footer(text string) *discordgo.MessageEmbedFooter {
	return &discordgo.MessageEmbedFooter{Text: text}
}

func inline(name, value string) *discordgo.MessageEmbedField {
	return &discordgo.MessageEmbedField{Name: name, Value: value, Inline: true}
}

func field(name, value string) *discordgo.MessageEmbedField {
	return &discordgo.MessageEmbedField{Name: name, Value: value}
}

func row(buttons ...discordgo.Button) discordgo.MessageComponent {
	components := make([]discordgo.MessageComponent, len(buttons))
	for i, button := range buttons {
		components[i] = button
	}
	return discordgo.ActionsRow{Components: components}
}

// rows makes a row of each group that has any buttons.
func rows(groups ...[]discordgo.Button) (components []discordgo.MessageComponent) {
	for _, buttons := range groups {
		if len(buttons) > 0 {
			components = append(components, row(buttons...))
		}
	}
	return components
}

// button makes the control into a grey button with a label.
func (c Control) button(verb Verb, label string) discordgo.Button {
	c.Verb = verb
	return discordgo.Button{Label: label, Style: discordgo.SecondaryButton, CustomID: c.String()}
}

func linkButton(label, address string) discordgo.Button {
	return discordgo.Button{Label: label, Style: discordgo.LinkButton, URL: address}
}

func styled(style discordgo.ButtonStyle, button discordgo.Button) discordgo.Button {
	button.Style = style
	return button
}

func withEmoji(emoji string, button discordgo.Button) discordgo.Button {
	button.Emoji = &discordgo.ComponentEmoji{Name: emoji}
	return button
}

func disabledIf(disabled bool, button discordgo.Button) discordgo.Button {
	button.Disabled = disabled
	return button
}

// selectRow makes the control into a select, which takes a row.
func (c Control) selectRow(verb Verb, menu discordgo.SelectMenu) discordgo.MessageComponent {
	c.Verb = verb
	menu.CustomID = c.String()
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}}
}

// phoneRows puts buttons in rows of at most three, which is what a phone fits.
func phoneRows(buttons []discordgo.Button) []discordgo.MessageComponent {
	return rows(slices.Collect(slices.Chunk(buttons, 3))...)
}
