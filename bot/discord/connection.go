package discord

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// Why a connection ended, besides network errors and the close codes of a handshake.
var (
	errClosed           = errors.New("discord closed the connection or asked for a new one")
	errSessionInvalid   = errors.New("discord declared the session invalid")
	errHandshakeTimeout = errors.New("the handshake timed out")
	errNoHeartbeatAck   = errors.New("heartbeats went unanswered")
)

const (
	// handshakeWrites are the request to upgrade, and the identify or resume.
	handshakeWrites = 2
	// longestHeartbeat is in bytes. An identify is several times as long.
	longestHeartbeat = 64
	// answerTimeout finds a dead connection at its next heartbeat; discordgo would take five.
	answerTimeout = 15 * time.Second
	// pongFrameStart is the first byte of a WebSocket pong: the "final" bit and the opcode.
	pongFrameStart = 0x80 | websocket.PongMessage
)

// connection wraps the network connection that discordgo uses. It closes when a write gets no
// reply in time, and never changes the bytes.
type connection struct {
	net.Conn // nil until dialed

	ctx    context.Context // ends with the connection, and carries the cause
	end    context.CancelCauseFunc
	writes atomic.Int32
}

func newConnection(ctx context.Context) *connection {
	c := &connection{}
	c.ctx, c.end = context.WithCancelCause(ctx)
	return c
}

// dialer does the TLS itself, so that each write is one of discordgo's.
func (c *connection) dialer() *websocket.Dialer {
	type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)
	wrap := func(dial dialFunc) dialFunc {
		return func(_ context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(c.ctx, network, address)
			if err != nil {
				return nil, err
			}
			c.Conn = conn
			context.AfterFunc(c.ctx, func() { _ = conn.Close() })
			return c, nil
		}
	}
	return &websocket.Dialer{
		NetDialContext:    wrap(new(net.Dialer).DialContext),
		NetDialTLSContext: wrap(new(tls.Dialer).DialContext),
	}
}

// sentToken reports whether the handshake got as far as the identify or resume.
func (c *connection) sentToken() bool { return c.writes.Load() >= handshakeWrites }

// Write closes the connection instead of sending a second identify. discordgo sends one at once on
// every op 9, which would bypass the identifyQueue.
func (c *connection) Write(data []byte) (int, error) {
	// A pong answers a ping. It is no part of the gateway's protocol, and gets no reply.
	if len(data) > 0 && data[0] == pongFrameStart {
		return c.Conn.Write(data)
	}
	if c.writes.Add(1) > handshakeWrites && len(data) > longestHeartbeat {
		c.end(errSessionInvalid)
	}
	// Nothing is sent on a failed connection. discordgo's close frame would make a resume impossible.
	if c.ctx.Err() != nil {
		return 0, context.Cause(c.ctx)
	}
	_ = c.SetReadDeadline(time.Now().Add(answerTimeout)) // fails only once closed
	return c.Conn.Write(data)
}

func (c *connection) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		c.end(errNoHeartbeatAck)
	case err != nil:
		c.end(err)
	default:
		_ = c.SetReadDeadline(time.Time{})
	}
	return n, err
}

// Close is called by discordgo, which does not say why.
func (c *connection) Close() error {
	c.end(errClosed)
	return c.Conn.Close()
}
