package bot

import (
	"context"
	"time"

	"twenty48/bot/discord"
	"twenty48/render"
)

const (
	firstUploadPause   = 30 * time.Second
	longestUploadPause = time.Hour
)

// EmojiNames lists the application emojis that the bot uploads.
func EmojiNames() []string {
	var names []string
	for _, face := range render.Faces() {
		names = append(names, face.Name())
	}
	return names
}

// uploadTiles uploads the missing tiles, trying until all are there. Boards are text until then.
func (b *bot) uploadTiles(ctx context.Context, appID string) {
	var uploads []discord.EmojiUpload
	for _, face := range render.Faces() {
		uploads = append(uploads, discord.EmojiUpload{Name: face.Name(), PNG: face.PNG})
	}
	for pause := firstUploadPause; ; pause = min(2*pause, longestUploadPause) {
		ids, err := b.client.EnsureEmojis(ctx, appID, uploads)
		if err == nil {
			b.tiles.Store(new(render.NewTiles(ids)))
			b.log.Info("the tile emojis are ready")
			return
		}
		if ctx.Err() == nil {
			b.log.Warn("cannot upload the tile emojis; boards are text for now", "error", err, "retry_in", pause)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}
