package discord

import (
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func clientWithPlay() *Client {
	var c Client
	c.rememberMentions("game", definition{"id": "123456789", "options": []any{map[string]any{"type": 1.0, "name": "play"}}})
	return &c
}

func TestACommandBecomesAMentionOnlyWhereThatWorks(t *testing.T) {
	const code, mention = "`/game play`", "</game play:123456789>"
	full := code + strings.Repeat("é", maxContent-len(code))
	for text, want := range map[string]string{
		"Try " + code + ".":     "Try " + mention + ".",
		"`/game play size:3`":   mention + " `size:3`",
		"`/game` `/game other`": "`/game` `/game other`",
		"\\`\\/game play\\`":    "\\`\\/game play\\`",
		full:                    full,
	} {
		if got := clientWithPlay().withMentions(&Message{Content: text}).Content; got != want {
			t.Errorf("%.40q became %.40q", text, got)
		}
	}

	field := &discordgo.MessageEmbedField{Name: code, Value: code}
	embed := &discordgo.MessageEmbed{Title: code, Description: code, Fields: []*discordgo.MessageEmbedField{field}}
	message := &Message{Embeds: []*discordgo.MessageEmbed{embed}}
	sent := clientWithPlay().withMentions(message).Embeds[0]
	got := []string{sent.Title, sent.Description, sent.Fields[0].Name, sent.Fields[0].Value, embed.Description, field.Value}
	if !slices.Equal(got, []string{code, mention, code, mention, code, code}) {
		t.Errorf("the parts that were sent, and two of the original: %q", got)
	}

	message.Embeds = append(message.Embeds, &discordgo.MessageEmbed{Description: strings.Repeat("a", maxEmbeds-embedLength(embed))})
	if got := clientWithPlay().withMentions(message).Embeds[0].Description; got != code {
		t.Errorf("embeds that were full grew to %q", got)
	}
}

func BenchmarkMentionsOfABoard(b *testing.B) {
	field := &discordgo.MessageEmbedField{Name: "Score", Value: "12,345"}
	c, message := clientWithPlay(), &Message{
		Content: strings.Repeat("<:t2048:1234567890123456789>", 16),
		Embeds:  []*discordgo.MessageEmbed{{Description: "Left\nJoin equal tiles", Fields: []*discordgo.MessageEmbedField{field, field, field}}},
	}
	for b.Loop() {
		c.withMentions(message)
	}
}
