package bot

import (
	"context"
	"slices"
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

// MissingEmojis counts the tiles whose present picture is not among an application's emojis.
func MissingEmojis(ids map[string]string) int {
	return len(slices.DeleteFunc(EmojiNames(), func(name string) bool { return ids[name] != "" }))
}

// tileUploads takes a moment, as it draws every tile to name it.
func tileUploads() []discord.EmojiUpload {
	var uploads []discord.EmojiUpload
	for _, face := range render.Faces() {
		uploads = append(uploads, discord.EmojiUpload{Name: face.Name(), PNG: face.PNG})
	}
	return uploads
}

// uploadTiles uploads the new and changed tiles, trying until all are there. Until then boards have
// the earlier pictures, or are text. No emoji is ever deleted: posted boards and other processes show them.
func (b *bot) uploadTiles(ctx context.Context, appID string, uploads []discord.EmojiUpload) {
	meanwhile := "text"
	upload := func() (map[string]string, error) {
		ids, err := b.client.Emojis(ctx, appID)
		if err != nil || MissingEmojis(ids) == 0 {
			return ids, err
		}
		if earlier := render.NewTiles(ids); earlier != nil {
			b.tiles.Store(&earlier)
			meanwhile = "earlier pictures"
		}
		b.log.Info("uploading the tile emojis", "missing", MissingEmojis(ids), "boards_meanwhile", meanwhile)
		return b.client.EnsureEmojis(ctx, appID, uploads)
	}
	ids, err := backoff.Retry(ctx, upload,
		backoff.WithBackOff(&backoff.ExponentialBackOff{InitialInterval: 30 * time.Second, Multiplier: 2, MaxInterval: time.Hour}),
		backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, pause time.Duration) {
			b.log.Warn("cannot upload the tile emojis", "error", err, "boards_meanwhile", meanwhile, "retry_in", pause)
		}))
	if err != nil {
		return // the bot is stopping
	}
	b.tiles.Store(new(render.NewTiles(ids)))
	b.log.Info("the tile emojis are ready")
}
