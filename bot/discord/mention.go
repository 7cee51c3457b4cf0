package discord

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
)

// The most characters that Discord allows.
const (
	maxContent     = 2000
	maxDescription = 4096
	maxFieldValue  = 1024
	maxEmbeds      = 6000 // in all the embeds of a message
)

// commandInCode matches a command in backticks, such as `/2048 play size:3`, and captures its name
// and its options. A user's text never matches, since its backticks and slashes are escaped.
var commandInCode = regexp.MustCompile("`/([\\w-]+(?: [\\w-]+)?)(?: ([^`\n]+))?`")

// rememberMentions notes the mention of a slash command or, if it has subcommands, of each of those.
func (c *Client) rememberMentions(name string, command definition) {
	id, _ := command["id"].(string)
	options, _ := command["options"].([]any)
	var paths []string
	for _, option := range options {
		option, _ := option.(map[string]any)
		if subcommand, _ := option["name"].(string); option["type"] == float64(discordgo.ApplicationCommandOptionSubCommand) {
			paths = append(paths, name+" "+subcommand)
		}
	}
	if paths == nil {
		paths = []string{name}
	}
	for _, path := range paths {
		c.mentions.Store(path, "</"+path+":"+id+">")
	}
}

// withMentions returns a copy of a message in which each registered command in backticks is a mention
// that can be tapped. It changes only the parts where Discord draws mentions, and leaves a part
// as it is if that would become too long.
func (c *Client) withMentions(message *Message) *Message {
	result := *message
	result.Content = c.mentionCommands(message.Content, maxContent)
	result.Embeds = make([]*discordgo.MessageEmbed, len(message.Embeds))
	length := 0
	for i, original := range message.Embeds {
		embed := *original
		embed.Description = c.mentionCommands(embed.Description, maxDescription)
		embed.Fields = make([]*discordgo.MessageEmbedField, len(original.Fields))
		for j, field := range original.Fields {
			if value := c.mentionCommands(field.Value, maxFieldValue); value != field.Value {
				field = &discordgo.MessageEmbedField{Name: field.Name, Value: value, Inline: field.Inline}
			}
			embed.Fields[j] = field
		}
		result.Embeds[i], length = &embed, length+embedLength(&embed)
	}
	if length > maxEmbeds {
		result.Embeds = message.Embeds
	}
	return &result
}

func (c *Client) mentionCommands(text string, limit int) string {
	if !strings.Contains(text, "`/") {
		return text // as for every board, so a move runs no regular expression
	}
	replaced := commandInCode.ReplaceAllStringFunc(text, func(code string) string {
		parts := commandInCode.FindStringSubmatch(code)
		stored, _ := c.mentions.Load(parts[1])
		switch mention, known := stored.(string); {
		case !known:
			return code
		case parts[2] != "":
			return mention + " `" + parts[2] + "`"
		default:
			return mention
		}
	})
	if utf8.RuneCountInString(replaced) > limit {
		return text
	}
	return replaced
}

func embedLength(embed *discordgo.MessageEmbed) int {
	length := utf8.RuneCountInString(embed.Title) + utf8.RuneCountInString(embed.Description)
	for _, field := range embed.Fields {
		length += utf8.RuneCountInString(field.Name) + utf8.RuneCountInString(field.Value)
	}
	if embed.Author != nil {
		length += utf8.RuneCountInString(embed.Author.Name)
	}
	if embed.Footer != nil {
		length += utf8.RuneCountInString(embed.Footer.Text)
	}
	return length
}
