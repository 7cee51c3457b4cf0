package discord_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gorilla/websocket"

	"twenty48/bot/discord"
)

// The simulator has one gateway URL, and does not show what an identify held.
func TestResumeGoesToTheURLThatReadyNames(t *testing.T) {
	t.Parallel()
	type greeting struct {
		Path string
		Op   int
		D    struct {
			Intents   int
			SessionID string `json:"session_id"`
			Seq       int
		}
	}
	greetings := make(chan greeting, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v9/gateway/bot" {
			fmt.Fprintf(w, `{"url":"ws://%s/first","shards":1}`, r.Host)
			return
		}
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"op":10,"d":{"heartbeat_interval":45000}}`))
		got := greeting{Path: r.URL.Path}
		if conn.ReadJSON(&got) != nil {
			return
		}
		select {
		case greetings <- got:
		default:
		}
		_ = conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil,
			`{"op":0,"t":"READY","s":7,"d":{"session_id":"abc","user":{"id":"1"},"resume_gateway_url":"ws://%s/second"}}`, r.Host))
		_, _, _ = conn.ReadMessage() // the first heartbeat
	}))
	defer server.Close()

	client := discord.NewClient(discord.Options{APIURL: server.URL, Token: "token", Logger: slog.New(slog.DiscardHandler)})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	result := make(chan error, 1)
	go func() { result <- discord.NewGateway(client, quickGateway).Run(ctx, newRecorder()) }()

	identify, resume := greeting{Path: "/first/", Op: 2}, greeting{Path: "/second/", Op: 6}
	identify.D.Intents = 1<<0 | 1<<10 | 1<<13
	resume.D.SessionID, resume.D.Seq = "abc", 7
	equal(t, "identify", receive(t, greetings), identify)
	equal(t, "resume", receive(t, greetings), resume)
	stop()
	must(t, receive(t, result))
}
