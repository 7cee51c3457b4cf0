package discord

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Interaction is a command, or the use of a component. It always has an id, a
// token, an actor and the Data of its Type; a component's also has its Message,
// of which only the ID and the Flags can be relied on.
type Interaction struct {
	*discordgo.Interaction
	Received  time.Time
	Responder *Responder

	raw []byte // for the fields that discordgo drops
}

// newInteraction starts the responder's clock.
func newInteraction(client *Client, decoded *discordgo.Interaction, raw []byte) *Interaction {
	received := time.Now()
	return &Interaction{Interaction: decoded, Received: received, Responder: newResponder(client, decoded, received), raw: raw}
}

// wellFormed reports whether an Interaction can be made of it. discordgo passes
// on an empty one when it fails to decode.
func wellFormed(i *discordgo.Interaction) bool {
	if i == nil || i.ID == "" || i.AppID == "" || i.Token == "" || i.Data == nil {
		return false
	}
	if user := actor(i); user == nil || user.ID == "" {
		return false
	}
	if i.Type == discordgo.InteractionMessageComponent {
		return i.Message != nil && i.Message.ID != ""
	}
	return i.Type == discordgo.InteractionApplicationCommand
}

// logIgnored says what it can of an interaction that is not well formed, but not its token.
func (c *Client) logIgnored(raw []byte) {
	var decoded discordgo.Interaction
	err := decoded.UnmarshalJSON(raw)
	c.log.Warn("ignored a malformed or unsupported interaction", "type", int(decoded.Type), "error", err)
}

func actor(i *discordgo.Interaction) *discordgo.User {
	if i.Member != nil && i.Member.User != nil {
		return i.Member.User
	}
	return i.User
}

// Actor is the person who ran the command or clicked. It is never nil.
func (i *Interaction) Actor() *discordgo.User {
	return actor(i.Interaction)
}

// ActorName is the actor's name as others see it in that place.
func (i *Interaction) ActorName() string {
	if i.Member != nil && i.Member.Nick != "" {
		return i.Member.Nick
	}
	user := i.Actor()
	return cmp.Or(user.GlobalName, user.Username)
}

// InstalledInServer reports whether this happened in a server that has added
// the bot. GuildID alone does not tell: a user's own install works anywhere.
func (i *Interaction) InstalledInServer() bool {
	if i.GuildID == "" {
		return false
	}
	owners := jsonField(i.raw, "authorizing_integration_owners")
	return string(jsonField(owners, "0")) == `"`+i.GuildID+`"`
}

// InBotDM reports whether this happened in the actor's DM with the bot.
func (i *Interaction) InBotDM() bool {
	if i.GuildID != "" {
		return false
	}
	var place *Context
	if json.Unmarshal(jsonField(i.raw, "context"), &place) == nil && place != nil {
		return *place == ContextBotDM
	}
	// The context is optional. Of all DMs, a server install reaches only this one.
	return jsonField(jsonField(i.raw, "authorizing_integration_owners"), "0") != nil
}

// ParentChannelID is the channel that holds the thread in which this happened,
// or empty outside a thread.
func (i *Interaction) ParentChannelID() string {
	var channel struct {
		Type     discordgo.ChannelType `json:"type"`
		ParentID string                `json:"parent_id"`
	}
	// The parent of an ordinary channel is its category.
	if json.Unmarshal(jsonField(i.raw, "channel"), &channel) != nil || !(&discordgo.Channel{Type: channel.Type}).IsThread() {
		return ""
	}
	return channel.ParentID
}
