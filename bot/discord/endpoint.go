package discord

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
)

const (
	maxInteractionBytes = 256 << 10
	maxHeaderBytes      = 16 << 10
	// Anybody can start a body and stall. Small and large bodies have separate limits on how
	// many are read at once, which bounds memory and keeps large ones from blocking clicks.
	smallBodyBytes  = 32 << 10
	maxSmallReaders = 512
	maxLargeReaders = 16

	defaultReadTimeout = 5 * time.Second
	// Longer than load balancers keep a connection, so that they close it first.
	endpointIdleTimeout = 2 * time.Minute
	shutdownGrace       = time.Second
)

// EndpointOptions configure an Endpoint.
type EndpointOptions struct {
	Addr      string
	PublicKey string // the application's, in hex
	// ReadTimeout is how long a client may take to send a request: 5 s if zero.
	ReadTimeout time.Duration
}

// Endpoint receives Discord's signed interactions at POST /interactions. It
// answers 202 and leaves the response to the callback route, as over the
// gateway, since an inline response is never confirmed.
type Endpoint struct {
	client      *Client
	key         ed25519.PublicKey
	listener    net.Listener
	readTimeout time.Duration
	serving     atomic.Bool
	clockLog    rate.Sometimes

	smallReaders, largeReaders chan struct{}
}

// NewEndpoint listens at once, so that a mistake shows at the start. Run or
// Close releases the port.
func NewEndpoint(client *Client, options EndpointOptions) (*Endpoint, error) {
	key, err := hex.DecodeString(options.PublicKey)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("DISCORD_PUBLIC_KEY must be 64 hex digits: copy the Public Key from General Information in the Developer Portal")
	}
	listener, err := net.Listen("tcp", options.Addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve interactions (%w): set INTERACTIONS_ADDR to a free host:port", err)
	}
	return &Endpoint{
		client: client, key: key, listener: listener, readTimeout: cmp.Or(options.ReadTimeout, defaultReadTimeout),
		clockLog:     rate.Sometimes{Interval: time.Minute},
		smallReaders: make(chan struct{}, maxSmallReaders), largeReaders: make(chan struct{}, maxLargeReaders),
	}, nil
}

// Addr is the host and port that the endpoint listens on.
func (e *Endpoint) Addr() string { return e.listener.Addr().String() }

// Ready reports whether Run is serving.
func (e *Endpoint) Ready() bool { return e.serving.Load() }

// Gateway is false: only interactions come over HTTP.
func (e *Endpoint) Gateway() bool { return false }

// Close releases the port of an endpoint that will not be run.
func (e *Endpoint) Close() error { return e.listener.Close() }

// Run serves until ctx ends, and then lets the requests under way finish.
func (e *Endpoint) Run(ctx context.Context, handler Handler) error {
	events := &dispatcher{handler: handler, log: e.client.log}
	defer events.stop()

	routes := http.NewServeMux()
	routes.HandleFunc("POST /interactions", func(w http.ResponseWriter, r *http.Request) { e.receive(w, r, events) })
	server := &http.Server{
		Handler:        routes,
		ReadTimeout:    e.readTimeout,
		WriteTimeout:   2 * e.readTimeout,
		IdleTimeout:    endpointIdleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(e.client.log.Handler(), slog.LevelDebug),
	}
	defer server.Close()
	ended := make(chan error, 1)
	e.serving.Store(true)
	go func() { ended <- server.Serve(e.listener) }()

	select {
	case err := <-ended:
		e.serving.Store(false)
		return fmt.Errorf("the interactions endpoint stopped listening: %w", err)
	case <-ctx.Done():
		e.serving.Store(false)
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	_ = server.Shutdown(grace) // whoever is still sending is cut off by Close
	if err := <-ended; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (e *Endpoint) receive(w http.ResponseWriter, r *http.Request, events *dispatcher) {
	raw, status := e.verifiedBody(w, r)
	if status != http.StatusOK {
		w.Header().Set("Connection", "close") // or the server would drain the body
		http.Error(w, http.StatusText(status), status)
		return
	}
	var decoded discordgo.Interaction
	if json.Unmarshal(raw, &decoded) == nil && decoded.Type == discordgo.InteractionPing {
		w.Header().Set("Content-Type", jsonType)
		_, _ = io.WriteString(w, `{"type":1}`)
		return
	}
	switch interaction, err := newInteraction(&decoded, raw); {
	case err != nil:
		e.client.logIgnored(err)
		w.WriteHeader(http.StatusBadRequest)
	case events.deliver(func(h Handler) { e.client.dispatch(interaction, h) }):
		w.WriteHeader(http.StatusAccepted)
	default:
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

// verifiedBody returns the body and 200 if Discord signed it lately, or else
// the status to refuse it with. It checks the headers before it reads the body.
func (e *Endpoint) verifiedBody(w http.ResponseWriter, r *http.Request) ([]byte, int) {
	if r.ContentLength > maxInteractionBytes {
		return nil, http.StatusRequestEntityTooLarge
	}
	timestamp := r.Header.Get("X-Signature-Timestamp")
	signature, err := hex.DecodeString(r.Header.Get("X-Signature-Ed25519"))
	seconds, timeErr := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || len(signature) != ed25519.SignatureSize || timeErr != nil {
		return nil, http.StatusUnauthorized
	}

	readers := e.smallReaders
	if r.ContentLength < 0 || r.ContentLength > smallBodyBytes {
		readers = e.largeReaders
	}
	select {
	case readers <- struct{}{}:
		defer func() { <-readers }()
	default:
		return nil, http.StatusServiceUnavailable
	}
	signed := bytes.NewBuffer(append(make([]byte, 0, 4<<10), timestamp...))
	if _, err := signed.ReadFrom(http.MaxBytesReader(w, r.Body, maxInteractionBytes)); err != nil {
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, http.StatusRequestEntityTooLarge
		}
		return nil, http.StatusRequestTimeout
	}
	if !ed25519.Verify(e.key, signed.Bytes(), signature) || !e.isRecent(time.Unix(seconds, 0)) {
		return nil, http.StatusUnauthorized
	}
	return signed.Bytes()[len(timestamp):], http.StatusOK
}

// isRecent is called only once the signature has been verified, so no stranger can cause its warning.
func (e *Endpoint) isRecent(signed time.Time) bool {
	skew := time.Since(signed).Truncate(time.Second)
	if skew.Abs() <= MaxClockSkew {
		return true
	}
	e.clockLog.Do(func() {
		e.client.log.Warn("refused a request that Discord signed at another time; if all get 401, this machine's clock is wrong: turn on time synchronisation",
			"clock_ahead_by", skew)
	})
	return false
}
