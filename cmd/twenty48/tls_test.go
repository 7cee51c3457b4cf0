package main_test

import (
	"bytes"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

// The real Discord speaks only TLS, which takes another path through the gateway's socket.
func TestPlayOverTLS(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux takes its roots from SSL_CERT_FILE")
	}
	h := newHost(t)
	api, err := url.Parse(h.discord.APIURL())
	h.must(err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: api.Scheme, Host: api.Host})
	front := httptest.NewUnstartedServer(proxy)
	frontHost := front.Listener.Addr().String()
	var sockets atomic.Int32
	proxy.ModifyResponse = func(reply *http.Response) error {
		if reply.StatusCode == http.StatusSwitchingProtocols {
			sockets.Add(1)
		}
		if !strings.HasSuffix(reply.Request.URL.Path, "/gateway/bot") {
			return nil
		}
		body, err := io.ReadAll(reply.Body)
		reply.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte("ws://"+api.Host), []byte("wss://"+frontHost))))
		reply.Header.Del("Content-Length")
		return err
	}
	front.StartTLS()
	t.Cleanup(front.Close)
	roots := filepath.Join(t.TempDir(), "roots.pem")
	h.must(os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}), 0o600))

	h.startBot(env{"DISCORD_API_URL": front.URL + api.Path, "SSL_CERT_FILE": roots})
	game := h.newGame(h.discord.Player("ada"), 4)
	game.move()
	game.verify()
	if sockets.Load() == 0 {
		t.Error("the gateway did not go through TLS")
	}
}
