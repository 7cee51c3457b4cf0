package simulator

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"twenty48/engine/expect"
)

// endpoint serves a handler behind a check of the signature.
func endpoint(r *rig, handle http.HandlerFunc) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		signed := append([]byte(req.Header.Get("X-Signature-Timestamp")), must(io.ReadAll(req.Body))...)
		if !ed25519.Verify(must(hex.DecodeString(r.PublicKey())), signed, must(hex.DecodeString(req.Header.Get("X-Signature-Ed25519")))) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handle(w, req)
	}))
	r.t.Cleanup(server.Close)
	return server.URL
}

func inline(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, body)
	}
}

func TestEndpointsTakeTurns(t *testing.T) {
	r := newRig(t, Config{})
	heard := make(chan string)
	replica := func(name string) string {
		return endpoint(r, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusAccepted)
			heard <- name
		})
	}
	r.SetEndpoints(replica("first"), replica("second"))
	expect.Equal(t, "ready", r.WaitReady(r.ctx), nil)
	for _, want := range []string{"first", "second", "first"} {
		in := r.command()
		expect.Equal(t, "replica", <-heard, want)
		r.answer(in, NewMessage, testBoard).is(204, 0)
	}
	r.broke()
}

func TestVerifyEndpoint(t *testing.T) {
	r := newRig(t, Config{})
	trusting := httptest.NewServer(inline(`{"type":1}`))
	defer trusting.Close()
	expect.Equal(t, "a good endpoint", r.VerifyEndpoint(r.ctx, endpoint(r, inline(`{"type":1}`))), nil)
	refusedWith(t, r.VerifyEndpoint(r.ctx, endpoint(r, inline(`{}`))), "not a JSON pong")
	refusedWith(t, r.VerifyEndpoint(r.ctx, trusting.URL), "not 401")
}
