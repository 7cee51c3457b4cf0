package discord

import (
	"context"
	"net/http"
	"net/url"
)

// EditMessage replaces a message that the bot posted. Unlike a Responder's
// calls it needs access to the channel, and counts toward the global limit.
func (c *Client) EditMessage(ctx context.Context, channelID, messageID string, message *Message) error {
	edit, err := encodeEdit(message)
	if err != nil {
		return err
	}
	return c.editMessage(ctx, channelID, messageID, edit)
}

func (c *Client) editMessage(ctx context.Context, channelID, messageID string, edit payload) error {
	return c.do(ctx, &request{
		route:  "edit_message",
		method: http.MethodPatch,
		path:   messagePath(channelID, messageID),
		body:   edit.body(),
		major:  channelID,
	}, nil)
}

// AddReaction reacts with a Unicode emoji, sent exactly as given. Discord wants
// the arrows with their U+FE0F.
func (c *Client) AddReaction(ctx context.Context, channelID, messageID, emoji string) error {
	return c.do(ctx, &request{
		route:  "add_reaction",
		method: http.MethodPut,
		path:   messagePath(channelID, messageID) + "/reactions/" + url.PathEscape(emoji) + "/@me",
		major:  channelID,
	}, nil)
}

func messagePath(channelID, messageID string) string {
	return "/channels/" + channelID + "/messages/" + messageID
}
