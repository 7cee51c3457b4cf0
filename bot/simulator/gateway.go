package simulator

import (
	"fmt"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

const (
	dailyIdentifies = 1000
	// replayBacklog is how many events a resume can catch up on.
	replayBacklog = 1024
)

type intents int

const (
	guildsIntent          intents = 1 << 0
	serverReactionsIntent intents = 1 << 10
	dmReactionsIntent     intents = 1 << 13
	privilegedIntents     intents = 1<<1 | 1<<8 | 1<<15
)

// Gateway is the WebSocket side of the simulator, with ways to make it fail.
type Gateway struct {
	sim *Simulator

	sockets      map[*socket]struct{}
	sessions     []*session
	lastIdentify map[int]time.Time
	handshakes   []Handshake
	stats        GatewayStats
}

// GatewayStats counts what the bot has done on the gateway.
type GatewayStats struct {
	// Dials counts every connection, and Open those that are still there.
	Dials, Open int
	// Identifies counts attempts, and Resumes those that succeeded.
	Identifies, Resumes int
	Heartbeats          int
	// Pongs counts the answers to [Gateway.Ping].
	Pongs int
	// Shards lists the shard of each connection that receives events, sorted.
	Shards []int
}

// Handshake is a way for a new connection to go wrong.
type Handshake struct {
	// NoHello accepts the socket and never says anything.
	NoHello bool
	// NoReady says hello, then ignores the identify or resume.
	NoReady bool
	// Reconnect answers the identify or resume with op 7.
	Reconnect bool
	// CloseCode answers the identify or resume by closing with that code.
	CloseCode int
	// ReconnectFirst sends op 7 in place of the hello.
	ReconnectFirst bool
	// InvalidSession answers every identify or resume with op 9.
	InvalidSession bool
	// Lag makes all that is sent on the connection arrive that much later.
	Lag time.Duration
}

// session outlives its socket, so that the bot can resume it.
type session struct {
	id            string
	shard, shards int
	intents       intents
	socket        *socket
	sequence      int
	backlog       [][]byte
}

// Gateway gives the controls of the gateway.
func (s *Simulator) Gateway() *Gateway { return s.gateway }

// Stats reports the counts so far. Use it with [Simulator.Wait].
func (g *Gateway) Stats() GatewayStats {
	g.sim.mu.Lock()
	defer g.sim.mu.Unlock()
	stats := g.stats
	stats.Open = len(g.sockets)
	for _, session := range g.sessions {
		if session.socket != nil {
			stats.Shards = append(stats.Shards, session.shard)
		}
	}
	slices.Sort(stats.Shards)
	return stats
}

// SpoilHandshakes makes the next connections go wrong, one for each argument.
// It replaces what an earlier call left.
func (g *Gateway) SpoilHandshakes(handshakes ...Handshake) {
	g.sim.change(func() { g.handshakes = slices.Clone(handshakes) })
}

// Drop cuts every connection without a close frame. Events wait for a resume.
func (g *Gateway) Drop() {
	g.eachSocket(func(c *socket) {
		c.detach()
		_ = c.conn.Close()
	})
}

// CloseWith closes every connection with a code, such as 4000 or the fatal 4004.
func (g *Gateway) CloseWith(code int) {
	g.eachSocket(func(c *socket) { c.closeWith(code) })
}

// RequestReconnect sends op 7 on every established connection. Events wait for a resume.
func (g *Gateway) RequestReconnect() {
	g.eachSocket(func(c *socket) {
		if c.session != nil {
			c.send(opReconnect, nil)
			c.detach()
		}
	})
}

// InvalidateSessions sends op 9 on every established connection. Unless the
// sessions are resumable, events are lost until the bot identifies again.
func (g *Gateway) InvalidateSessions(resumable bool) {
	g.eachSocket(func(c *socket) {
		if c.session == nil {
			return
		}
		c.send(opInvalidSession, resumable)
		if !resumable {
			g.forget(c.session)
		}
		c.detach()
	})
}

// Ping sends a WebSocket ping of up to 125 bytes on every connection, as a proxy may.
func (g *Gateway) Ping(data string) {
	g.eachSocket(func(c *socket) { c.enqueueAs(websocket.PingMessage, []byte(data)) })
}

// Silence leaves the connections open, but sends no more events or heartbeat
// acknowledgements on them.
func (g *Gateway) Silence() {
	g.eachSocket(func(c *socket) {
		c.ignored = true
		c.detach()
	})
}

func (g *Gateway) eachSocket(act func(*socket)) {
	g.sim.mu.Lock()
	defer g.sim.unlockChanged()
	for c := range g.sockets {
		act(c)
	}
}

func (g *Gateway) forget(old *session) {
	g.sessions = slices.DeleteFunc(g.sessions, func(s *session) bool { return s == old })
}

func (g *Gateway) coversAllShards() bool {
	covered := map[[2]int]bool{}
	connected := map[int]int{}
	for _, s := range g.sessions {
		if shard := [2]int{s.shard, s.shards}; s.socket != nil && !covered[shard] {
			covered[shard] = true
			if connected[s.shards]++; connected[s.shards] == s.shards {
				return true
			}
		}
	}
	return false
}

func (g *Gateway) publish(server ID, needed intents, name string, payload any) {
	g.publishJSON(server, needed, name, encode(payload))
}

// publishJSON sends an event to every session of the server's shard, and counts them.
func (g *Gateway) publishJSON(server ID, needed intents, name string, payload []byte) (sessions int) {
	for _, s := range g.sessions {
		if s.serves(server) && s.intents&needed == needed {
			s.dispatch(name, payload)
			sessions++
		}
	}
	return sessions
}

func (s *session) serves(server ID) bool { return int(server>>22)%s.shards == s.shard }

func (s *session) dispatch(name string, payload []byte) {
	s.sequence++
	frame := fmt.Appendf(make([]byte, 0, len(payload)+64), `{"op":0,"s":%d,"t":"%s","d":`, s.sequence, name)
	frame = append(append(frame, payload...), '}')
	if s.backlog = append(s.backlog, frame); len(s.backlog) > replayBacklog {
		shift(&s.backlog)
	}
	if s.socket != nil {
		s.socket.enqueue(frame)
	}
}
