package discord

import (
	"context"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"
)

// Channel is a server's channel or thread.
type Channel struct {
	ID   string                `json:"id"`
	Type discordgo.ChannelType `json:"type"`
	// ParentID is the channel that holds a thread, or the category of any other channel.
	ParentID string `json:"parent_id"`
	// Thread is nil unless the channel is a thread or a forum post.
	Thread *discordgo.ThreadMetadata `json:"thread_metadata"`
	// Overwrites are empty for a thread, which follows those of its parent.
	Overwrites []*discordgo.PermissionOverwrite `json:"permission_overwrites"`
}

// Channel fetches a channel. It fails with [ErrChannelDeleted], or with [ErrNoAccess] if the bot cannot view it.
func (c *Client) Channel(ctx context.Context, channelID string) (channel Channel, err error) {
	err = c.do(ctx, &request{route: "get_channel", method: http.MethodGet, path: "/channels/" + channelID, majorID: channelID}, &channel)
	return channel, err
}

// Channels lists the channels of a server that the bot can view, without threads.
func (c *Client) Channels(ctx context.Context, serverID string) (channels []Channel, err error) {
	err = c.do(ctx, &request{route: "list_channels", method: http.MethodGet, path: "/guilds/" + serverID + "/channels", majorID: serverID}, &channels)
	return channels, err
}

// Message fetches a message. In a server that needs Read Message History.
func (c *Client) Message(ctx context.Context, channelID, messageID string) (*discordgo.Message, error) {
	var message discordgo.Message
	err := c.do(ctx, &request{route: "get_message", method: http.MethodGet, path: messagePath(channelID, messageID), majorID: channelID}, &message)
	return &message, err
}

func editRequest(channelID, messageID string, edit payload) *request {
	return &request{
		route:   "edit_message",
		method:  http.MethodPatch,
		path:    messagePath(channelID, messageID),
		body:    edit.body(),
		majorID: channelID,
	}
}

// EditPermit allows one edit in a channel, now. With it a caller can wait out
// the rate limits first, and only then decide what to send.
type EditPermit struct {
	client    *Client
	channelID string
}

// AwaitEdit waits until the channel can take an edit. It spaces edits evenly,
// which looks better than a burst and then a stall.
func (c *Client) AwaitEdit(ctx context.Context, channelID string) (EditPermit, error) {
	req := editRequest(channelID, "", payload{})
	if err := sleep(ctx, c.limits.spacing(req)); err != nil {
		return EditPermit{}, err
	}
	return EditPermit{c, channelID}, c.awaitTurn(ctx, req)
}

// Edit replaces a message that the bot posted, in one attempt. Unlike a Responder's calls it needs
// access to the channel. It reports whether Discord dropped the embeds, as it does without [EmbedPermissions].
func (p EditPermit) Edit(ctx context.Context, messageID string, message *Message) (lostEmbeds bool, err error) {
	edit, err := p.client.encodeEdit(message)
	if err != nil {
		return false, err
	}
	var edited struct {
		Embeds []struct{} `json:"embeds"`
	}
	req := editRequest(p.channelID, messageID, edit)
	data, err := p.client.sendOnce(ctx, req)
	err = req.decode(data, err, &edited)
	return err == nil && len(edited.Embeds) < len(message.Embeds), err
}

// AddReaction reacts with a Unicode emoji, sent exactly as given. Discord wants
// the arrows with their U+FE0F.
func (c *Client) AddReaction(ctx context.Context, channelID, messageID, emoji string) error {
	return c.do(ctx, &request{
		route:   "add_reaction",
		method:  http.MethodPut,
		path:    messagePath(channelID, messageID) + "/reactions/" + url.PathEscape(emoji) + "/@me",
		majorID: channelID,
	}, nil)
}

func messagePath(channelID, messageID string) string {
	return "/channels/" + channelID + "/messages/" + messageID
}
