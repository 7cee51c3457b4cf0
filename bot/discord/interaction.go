package discord

import (
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Interaction is a command, its autocomplete, the use of a component, or a submitted modal. It always
// has an id, a token, an actor and the Data of its Type. That of a component also has its Message, as
// does that of a modal that a component opened.
type Interaction struct {
	*discordgo.Interaction
	Received  time.Time
	Responder *Responder

	extra    extraFields
	replayed bool // it waited for a resume
}

// timeToAnswer is the least that must be left of an interaction's three seconds to act on it.
const timeToAnswer = 250 * time.Millisecond

// dispatch starts the responder's clock and calls the handler.
func (c *Client) dispatch(i *Interaction, handler Handler) {
	i.Received = time.Now()
	i.Responder = newResponder(c, i.Interaction, i.Received)
	handler.Interaction(i)
}

// Expired reports whether a resume brought the interaction too late. Its sender was told that it
// failed, so it must not be acted on.
//
// The host's clock may be wrong, so one that looks late is acknowledged, and Discord's answer decides.
func (i *Interaction) Expired() bool {
	if !i.replayed {
		return false
	}
	sent, _ := discordgo.SnowflakeTimestamp(i.ID)
	return time.Since(sent).Abs() > answerWindow-timeToAnswer && errors.Is(i.Responder.Claim(), ErrExpired)
}

func (c *Client) logIgnored(cause error) {
	c.log.Warn("ignored a malformed or unsupported interaction", "cause", cause)
}

// Actor is the person who ran the command or clicked. It is never nil.
func (i *Interaction) Actor() *discordgo.User {
	if i.Member != nil && i.Member.User != nil {
		return i.Member.User
	}
	return i.User
}

// InstalledInServer reports whether this happened in a server that has added
// the bot. GuildID alone does not tell: a user's own install works anywhere.
func (i *Interaction) InstalledInServer() bool {
	return i.GuildID != "" && i.extra.installedIn == i.GuildID
}

// InBotDM reports whether this happened in the actor's DM with the bot.
func (i *Interaction) InBotDM() bool {
	if i.GuildID != "" {
		return false
	}
	if i.extra.context != nil {
		return *i.extra.context == ContextBotDM
	}
	// The context is optional. Of all DMs, a server install reaches only this one.
	return i.extra.installedIn != ""
}

// ParentChannelID is the channel that holds the thread in which this happened,
// or empty outside a thread.
func (i *Interaction) ParentChannelID() string { return i.extra.threadParent }
