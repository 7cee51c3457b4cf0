package discord

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
)

// EmojiUpload is an application emoji. PNG is called only if it is missing.
type EmojiUpload struct {
	Name string
	PNG  func() ([]byte, error)
}

type emoji struct {
	ID    string `json:"id,omitempty"`
	Name  string `json:"name"`
	Image string `json:"image,omitempty"`
}

// Emojis returns the ids of the application's emojis by name.
func (c *Client) Emojis(ctx context.Context, appID string) (map[string]string, error) {
	var list struct {
		Items []emoji `json:"items"`
	}
	req := request{route: "list_emojis", method: http.MethodGet, path: emojisPath(appID), majorID: appID}
	if err := c.do(ctx, &req, &list); err != nil {
		return nil, err
	}
	ids := make(map[string]string, len(list.Items))
	for _, item := range list.Items {
		ids[item.Name] = item.ID
	}
	return ids, nil
}

// EnsureEmojis uploads the missing emojis, one at a time, and returns the ids of
// all the application's emojis by name. It stops at the first failure.
func (c *Client) EnsureEmojis(ctx context.Context, appID string, wanted []EmojiUpload) (map[string]string, error) {
	ids, err := c.Emojis(ctx, appID)
	if err != nil {
		return nil, err
	}
	for _, upload := range wanted {
		if ids[upload.Name] != "" {
			continue
		}
		id, err := c.uploadEmoji(ctx, appID, upload)
		if err == nil {
			ids[upload.Name] = id
			continue
		}
		// The name may have been taken meanwhile: by another replica, or by an
		// attempt of ours whose reply was lost.
		if current, listErr := c.Emojis(ctx, appID); listErr == nil {
			maps.Copy(ids, current)
		}
		if ids[upload.Name] == "" {
			return nil, fmt.Errorf("emoji %s: %w", upload.Name, err)
		}
	}
	return ids, nil
}

func (c *Client) uploadEmoji(ctx context.Context, appID string, upload EmojiUpload) (id string, err error) {
	png, err := upload.PNG()
	if err != nil {
		return "", err
	}
	content, err := jsonBody(emoji{Name: upload.Name, Image: "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)})
	if err != nil {
		return "", err
	}
	var created emoji
	req := request{route: "upload_emoji", method: http.MethodPost, path: emojisPath(appID), body: content, majorID: appID}
	err = c.do(ctx, &req, &created)
	return created.ID, err
}

func emojisPath(appID string) string {
	return "/applications/" + appID + "/emojis"
}
