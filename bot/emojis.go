package bot

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"

	"twenty48/bot/discord"
	"twenty48/render"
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
	ids, err := backoff.Retry(ctx, func() (map[string]string, error) { return b.client.EnsureEmojis(ctx, appID, uploads) },
		backoff.WithBackOff(&backoff.ExponentialBackOff{InitialInterval: 30 * time.Second, Multiplier: 2, MaxInterval: time.Hour}),
		backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, pause time.Duration) {
			b.log.Warn("cannot upload the tile emojis; boards are text for now", "error", err, "retry_in", pause)
		}))
	if err != nil {
		return // the bot is stopping
	}
	b.tiles.Store(new(render.NewTiles(ids)))
	b.log.Info("the tile emojis are ready")
}
