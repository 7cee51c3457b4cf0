// Package chat is a chat-like web page onto a simulator. It knows nothing of
// the bot: it shows the messages that the bot sent, and offers the commands
// that it registered.
package chat

import (
	"embed"
	"io/fs"
	"mime"
	"net/http"
	"strings"
	"sync/atomic"

	"twenty48/bot/simulator"
)

//go:embed page
var embedded embed.FS

// Options adjusts the page.
type Options struct {
	// Starter is the command that a visitor can run with one click.
	Starter string
	// Hostname is a name under which the page may be asked for, besides
	// localhost and the listener's own address.
	Hostname string
}

type chat struct {
	sim     *simulator.Simulator
	world   world
	starter string
	delayed atomic.Bool
}

// New fills the simulator with a few members, three servers, their channels and roles,
// and returns the page.
func New(sim *simulator.Simulator, options Options) http.Handler {
	c := &chat{sim: sim, world: populate(sim), starter: options.Starter}
	page, _ := fs.Sub(embedded, "page") // It fails only for a malformed name.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /views", c.world.seated(c.streamViews))
	mux.HandleFunc("POST /actions", c.world.seated(c.act))
	mux.HandleFunc("POST /suggestions", c.world.seated(c.suggest))
	mux.HandleFunc("GET /emojis/{id}", c.serveEmoji)
	mux.HandleFunc("GET /files/{id}", c.world.seated(c.serveFile))
	return guard(options.Hostname, mux)
}

func (c *chat) serveEmoji(w http.ResponseWriter, r *http.Request) {
	var id simulator.ID
	err := id.UnmarshalText([]byte(r.PathValue("id")))
	emoji, found := c.sim.Emoji(id)
	if err != nil || !found {
		http.NotFound(w, r)
		return
	}
	// An emoji's picture never changes, and a board would flicker without this.
	w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
	_, _ = w.Write(emoji.Image)
}

func (c *chat) serveFile(w http.ResponseWriter, r *http.Request, seat simulator.Seat) {
	for _, m := range seat.Messages() {
		for _, file := range m.Attachments {
			if file.ID.String() == r.PathValue("id") {
				writeFile(w, file)
				return
			}
		}
	}
	http.NotFound(w, r)
}

// writeFile lets the browser show pictures only; anything else is a download.
func writeFile(w http.ResponseWriter, file simulator.Attachment) {
	contentType, disposition := "application/octet-stream", "attachment"
	if strings.HasPrefix(file.ContentType, "image/") {
		contentType, disposition = file.ContentType, "inline"
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Filename}))
	_, _ = w.Write(file.Data)
}
