package simulator

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

// Gateway opcodes.
const (
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// Gateway close codes.
const (
	closeDecodeError      = 4002
	closeBadToken         = 4004
	closeBadSequence      = 4007
	closeTimedOut         = 4009
	closeBadShard         = 4010
	closeBadIntents       = 4013
	closeDisallowedIntent = 4014
)

const (
	// maxOutbox is how far a bot may fall behind before it is cut off.
	maxOutbox     = 1 << 16
	maxFrameBytes = 4096
)

// socket is one gateway connection. The simulator's lock guards its fields.
type socket struct {
	gateway   *Gateway
	conn      *websocket.Conn
	handshake Handshake
	session   *session
	ignored   bool

	outbox    []outgoing
	closeCode int
	wake      chan struct{}
}

type outgoing struct {
	kind  int
	frame []byte
	due   time.Time
}

func (g *Gateway) serve(w http.ResponseWriter, r *http.Request) {
	conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	conn.SetReadLimit(maxFrameBytes)
	conn.SetPongHandler(func(string) error {
		g.sim.change(func() { g.stats.Pongs++ })
		return nil
	})
	c := &socket{gateway: g, conn: conn, wake: make(chan struct{}, 1)}
	if !c.open() {
		return
	}
	for {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			c.finish(websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway))
			return
		}
		c.receive(frame)
	}
}

func (c *socket) open() bool {
	g := c.gateway
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	if g.sim.life.Err() != nil {
		return false
	}
	g.sockets[c] = struct{}{}
	g.stats.Dials++
	g.sim.workers.Go(c.writeLoop)
	if len(g.handshakes) > 0 {
		c.handshake = shift(&g.handshakes)
	}
	switch {
	case c.handshake.ReconnectFirst:
		c.send(opReconnect, nil)
	case c.handshake.NoHello:
		c.ignored = true
	default:
		c.send(opHello, map[string]int64{"heartbeat_interval": g.sim.config.HeartbeatInterval.Milliseconds()})
	}
	return true
}

// finish forgets the socket. A normal closure forfeits its session too.
func (c *socket) finish(normal bool) {
	g := c.gateway
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	if normal {
		g.forget(c.session)
	}
	c.detach()
	delete(g.sockets, c)
	close(c.wake)
}

func (c *socket) receive(frame []byte) {
	g := c.gateway
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	var message struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	switch {
	case c.ignored:
	case json.Unmarshal(frame, &message) != nil:
		c.reject(closeDecodeError, GatewayMisuse, "a frame is not JSON")
	case message.Op == opHeartbeat:
		g.stats.Heartbeats++
		c.send(opHeartbeatAck, nil)
	case message.Op == opIdentify || message.Op == opResume:
		c.authenticate(message.Op, message.Data)
	}
}

func (c *socket) detach() {
	if c.session != nil {
		c.session.socket, c.session = nil, nil
	}
}

func (c *socket) reject(code int, rule Rule, reason string) {
	c.gateway.sim.violate(rule, "gateway close %d: %s", code, reason)
	c.closeWith(code)
}

func (c *socket) closeWith(code int) {
	if code == closeBadToken || code == closeBadSequence || code >= closeTimedOut {
		c.gateway.forget(c.session)
	}
	c.detach()
	c.closeCode, c.ignored = code, true
	c.wakeWriter()
}

func (c *socket) send(op int, data any) {
	c.enqueue(encode(struct {
		Op   int `json:"op"`
		Data any `json:"d"`
	}{op, data}))
}

func (c *socket) enqueue(frame []byte) { c.enqueueAs(websocket.TextMessage, frame) }

func (c *socket) enqueueAs(kind int, frame []byte) {
	if len(c.outbox) >= maxOutbox {
		_ = c.conn.Close()
		return
	}
	c.outbox = append(c.outbox, outgoing{kind, frame, time.Now().Add(c.handshake.Lag)})
	c.wakeWriter()
}

func (c *socket) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// writeLoop writes outside the lock, so that a stalled bot stalls nobody else.
// It ignores write errors: the reader meets the same failure and ends the socket.
func (c *socket) writeLoop() {
	mu := &c.gateway.sim.mu
	for range c.wake {
		mu.Lock()
		frames, code := c.outbox, c.closeCode
		c.outbox = nil
		mu.Unlock()
		for _, out := range frames {
			c.gateway.sim.pause(time.Until(out.due), nil)
			_ = c.conn.WriteMessage(out.kind, out.frame)
		}
		if code != 0 {
			// The reader lingers for the bot's reply, as closing at once could
			// reset the connection before the bot has read the code.
			const linger = 5 * time.Second
			_ = c.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
			_ = c.conn.NetConn().SetReadDeadline(time.Now().Add(linger))
			return
		}
	}
}
