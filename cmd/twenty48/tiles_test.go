package main_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/render"
)

// uploadGreyTiles gives the application the tiles of a program whose pictures were plain grey.
func (h *host) uploadGreyTiles(suffix string) (grey []byte) {
	var picture bytes.Buffer
	h.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128))))
	var uploads []discord.EmojiUpload
	for _, face := range render.Faces() {
		name := regexp.MustCompile(`^t\d+(_new)?`).FindString(face.Name())
		uploads = append(uploads, discord.EmojiUpload{Name: name + suffix, PNG: func() ([]byte, error) { return picture.Bytes(), nil }})
	}
	client := discord.NewClient(discord.Options{APIURL: h.discord.APIURL(), Token: h.discord.Token()})
	defer client.Close()
	_, err := client.EnsureEmojis(h.t.Context(), h.discord.Bot().ID.String(), uploads)
	h.must(err)
	return picture.Bytes()
}

// wantTiles checks that all 16 cells of a board are emojis of the application, and how many show a picture.
func (h *host) wantTiles(board simulator.Message, picture []byte, want int) {
	h.t.Helper()
	cells, got := regexp.MustCompile(`<:\w+:(\d+)>`).FindAllStringSubmatch(board.Content, -1), 0
	for _, cell := range cells {
		id, _ := strconv.ParseUint(cell[1], 10, 64)
		if emoji, exists := h.discord.Emoji(simulator.ID(id)); !exists {
			h.t.Errorf("%s is deleted", cell[0])
		} else if bytes.Equal(emoji.Image, picture) {
			got++
		}
	}
	if len(cells) != 16 || got != want {
		h.t.Errorf("%d of %d emojis show the picture, want %d of 16:\n%s", got, len(cells), want, board.Content)
	}
}

func TestChangedTilesReachAnApplicationThatHasRunBefore(t *testing.T) {
	for _, suffix := range []string{"", "_0a1b"} { // a name with no checksum, and one with another
		h := newHost(t)
		grey := h.uploadGreyTiles(suffix)
		h.wantDiagnosis(nil, 0, "warn emojis .*out of date.*earlier pictures")

		// The first process gets only half of its tiles up.
		faces := len(render.Faces())
		h.discord.SetFaults(func(call simulator.Call) simulator.Fault {
			if call.Route == simulator.CreateEmoji && len(h.discord.Emojis()) == faces+faces/2 {
				return simulator.Fault{Status: http.StatusBadRequest}
			}
			return simulator.Fault{}
		})
		first := h.startBot(nil)
		first.awaitLog(`cannot upload the tile emojis.*earlier pictures`)
		posted := h.discord.Player("ada").Run("/2048 play").Reply()
		h.wantTiles(posted, grey, 16)
		h.wantDiagnosis(nil, 0, "warn emojis .*out of date")

		// A second one finishes beside it.
		h.discord.SetFaults(nil)
		h.startBot(nil).awaitLog("the tile emojis are ready")
		h.wantTiles(posted, grey, 16)
		if strings.Contains(first.stderr.String(), "are ready") {
			t.Error("the first process calls its tiles ready")
		}
		first.Kill()
		h.wantTiles(h.discord.Player("bob").Run("/2048 play").Reply(), grey, 0)
		h.wantDiagnosis(nil, 0, "ok emojis")
		if got := len(h.discord.Emojis()); got != 2*faces {
			t.Errorf("%d emojis, want each of the %d tiles uploaded once more", got, faces)
		}
	}
}
