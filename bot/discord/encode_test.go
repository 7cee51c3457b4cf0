package discord

import (
	"testing"

	"github.com/bwmarrin/discordgo"
)

// BenchmarkEncodeButtons shows what restating rows and buttons saves on a board's two rows.
func BenchmarkEncodeButtons(b *testing.B) {
	button := discordgo.Button{
		Style: discordgo.SecondaryButton, Emoji: &discordgo.ComponentEmoji{Name: "⬅️"},
		CustomID: "t48:left:1234567890123456789:1234567890123456789:1234567890123456789",
	}
	row := discordgo.ActionsRow{Components: []discordgo.MessageComponent{button, button, button, button}}
	message := &Message{Components: []discordgo.MessageComponent{row, row}}
	var client Client
	for b.Loop() {
		if _, err := client.encodeEdit(message); err != nil {
			b.Fatal(err)
		}
	}
}
