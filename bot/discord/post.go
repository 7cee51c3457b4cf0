package discord

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

// discordEpoch is where the time in a snowflake counts from, in Unix milliseconds.
const discordEpoch = 1420070400000

// Post sends a message to a channel, and returns its id. For a few minutes, Discord makes
// only one message of all that have the same nonce, which is at most 25 characters. If that message
// has been deleted meanwhile, Post fails with [ErrMessageDeleted].
func (c *Client) Post(ctx context.Context, channelID, nonce string, message *Message) (string, error) {
	content, err := c.encode(message, wireMessage{Flags: message.Flags, Nonce: nonce, EnforceNonce: true})
	if err != nil {
		return "", err
	}
	var sent sentMessage
	req := request{route: "create_message", method: http.MethodPost, path: "/channels/" + channelID + "/messages", body: content.body(), majorID: channelID}
	err = c.do(ctx, &req, &sent)
	return sent.ID, err
}

// FindPosts searches the first hundred messages in a channel after a time, and returns the ids of
// those that have a button with this custom id.
func (c *Client) FindPosts(ctx context.Context, channelID, customID string, after time.Time) (ids []string, err error) {
	// Not discordgo's Message, which fails on the newer components of other apps' messages.
	var messages []struct {
		ID   string `json:"id"`
		Rows []struct {
			Components []struct {
				CustomID string `json:"custom_id"`
			} `json:"components"`
		} `json:"components"`
	}
	first := strconv.FormatInt(max(0, after.UnixMilli()-discordEpoch)<<22, 10)
	req := request{route: "list_messages", method: http.MethodGet, path: fmt.Sprintf("/channels/%s/messages?after=%s&limit=100", channelID, first), majorID: channelID}
	err = c.do(ctx, &req, &messages)
	for _, message := range messages {
		for _, row := range message.Rows {
			for _, button := range row.Components {
				if button.CustomID == customID {
					ids = append(ids, message.ID)
				}
			}
		}
	}
	return ids, err
}

// DeleteMessage deletes a message that the bot posted. One that is gone already is no error.
func (c *Client) DeleteMessage(ctx context.Context, channelID, messageID string) error {
	err := c.do(ctx, &request{route: "delete_message", method: http.MethodDelete, path: messagePath(channelID, messageID), majorID: channelID}, nil)
	if HasCode(err, discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeUnknownChannel) {
		return nil
	}
	return err
}
