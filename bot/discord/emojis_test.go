package discord_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"net/http"
	"testing"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

// tiles calls drawn for each picture that is asked for.
func tiles(drawn func(name string)) []discord.EmojiUpload {
	var uploads []discord.EmojiUpload
	for _, name := range []string{"t2", "t4", "t8"} {
		uploads = append(uploads, discord.EmojiUpload{Name: name, PNG: func() ([]byte, error) {
			drawn(name)
			var picture bytes.Buffer
			err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128)))
			return picture.Bytes(), err
		}})
	}
	return uploads
}

func (f *fixture) wantEmojis(got map[string]string, count int) {
	f.t.Helper()
	want := map[string]string{}
	for _, emoji := range f.Emojis() {
		want[emoji.Name] = emoji.ID.String()
	}
	if !maps.Equal(got, want) || len(f.Emojis()) != count {
		f.t.Errorf("emojis = %v, want the %d of %v", got, count, want)
	}
}

func TestFailedUploadIsFinishedNextTime(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.failNext(simulator.CreateEmoji, simulator.Fault{}, simulator.Fault{Status: http.StatusBadRequest, Code: 30008})
	if _, err := f.client.EnsureEmojis(t.Context(), f.app.ID, tiles(func(string) {})); err == nil {
		t.Error("the failure was not reported")
	}

	drawn := ""
	ids, err := f.client.EnsureEmojis(t.Context(), f.app.ID, tiles(func(name string) { drawn += name }))
	expect.NoError(t, err)
	f.wantEmojis(ids, 3)
	expect.Equal(t, "drawn", drawn, "t4t8")
}

func TestUploadSurvivesLostRepliesAnd429s(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.Allow(simulator.InvalidRequest) // the name is taken by then
	f.failNext(simulator.CreateEmoji, simulator.Fault{Drop: true, Applied: true}, simulator.Fault{Status: http.StatusTooManyRequests})
	ids, err := f.client.EnsureEmojis(t.Context(), f.app.ID, tiles(func(string) {}))
	expect.NoError(t, err)
	f.wantEmojis(ids, 3)
}

func TestUploadSurvivesAnotherReplica(t *testing.T) {
	f := newFixture(t, simulator.Config{})
	f.Allow(simulator.InvalidRequest) // the name is taken by then
	replica := discord.NewClient(discord.Options{APIURL: f.APIURL(), Token: f.Token()})
	ids, err := f.client.EnsureEmojis(t.Context(), f.app.ID, tiles(func(string) {
		_, err := replica.EnsureEmojis(t.Context(), f.app.ID, tiles(func(string) {})[:2])
		expect.NoError(t, err)
	}))
	expect.NoError(t, err)
	f.wantEmojis(ids, 3)
}
