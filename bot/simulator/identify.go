package simulator

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// credentials is the data of an identify or of a resume.
type credentials struct {
	Token     string   `json:"token"`
	Intents   *intents `json:"intents"`
	Shard     *[2]int  `json:"shard"`
	SessionID string   `json:"session_id"`
	Sequence  int      `json:"seq"`
}

func (c *socket) authenticate(op int, data json.RawMessage) {
	g := c.gateway
	if op == opIdentify {
		g.stats.Identifies++
	}
	var given credentials
	switch {
	case json.Unmarshal(data, &given) != nil || c.session != nil:
		c.reject(closeDecodeError, GatewayMisuse, "malformed or repeated identify or resume")
	case strings.TrimPrefix(given.Token, "Bot ") != g.sim.token:
		c.reject(closeBadToken, BadToken, "wrong token")
	case c.handshake.NoReady:
		c.ignored = true
	case c.handshake.Reconnect:
		c.send(opReconnect, nil)
	case c.handshake.InvalidSession:
		c.send(opInvalidSession, false)
	case c.handshake.CloseCode != 0:
		c.closeWith(c.handshake.CloseCode)
	case op == opResume:
		c.resume(given)
	default:
		c.identify(given)
	}
}

func (c *socket) identify(given credentials) {
	g, config := c.gateway, c.gateway.sim.config
	shard, shards := 0, 1
	if given.Shard != nil {
		shard, shards = given.Shard[0], given.Shard[1]
	}
	bucket := shard % config.MaxConcurrency
	switch {
	case shard < 0 || shard >= shards:
		c.reject(closeBadShard, GatewayMisuse, fmt.Sprintf("shard %d of %d", shard, shards))
	case given.Intents == nil || *given.Intents < 0:
		c.reject(closeBadIntents, GatewayMisuse, "no valid intents")
	case *given.Intents&privilegedIntents != 0:
		c.reject(closeDisallowedIntent, GatewayMisuse, "a privileged intent")
	case g.stats.Identifies > config.IdentifyBudget:
		c.reject(closeBadToken, GatewayMisuse, "the identify budget is spent")
	case time.Since(g.lastIdentify[bucket]) < config.IdentifyWindow:
		g.sim.violate(GatewayMisuse, "shard %d identified within %s of another", shard, config.IdentifyWindow)
		c.send(opInvalidSession, false)
	default:
		g.lastIdentify[bucket] = time.Now()
		g.sessions = slices.DeleteFunc(g.sessions, func(old *session) bool { return old.socket == nil && old.shard == shard })
		c.session = &session{id: rand.Text(), shard: shard, shards: shards, intents: *given.Intents, socket: c}
		g.sessions = append(g.sessions, c.session)
		g.greet(c.session)
	}
}

// greet sends READY, then each of the shard's servers.
func (g *Gateway) greet(session *session) {
	s := g.sim
	servers := slices.DeleteFunc(slices.Clone(s.servers), func(server *Server) bool {
		return !server.hasBot || !session.serves(server.ID)
	})
	pending := make([]wireGuild, len(servers))
	for i, server := range servers {
		pending[i] = wireGuild{ID: server.ID, Unavailable: true}
	}
	session.dispatch("READY", encode(struct {
		Version     int           `json:"v"`
		SessionID   string        `json:"session_id"`
		ResumeURL   string        `json:"resume_gateway_url"`
		Shard       [2]int        `json:"shard"`
		User        *wireUser     `json:"user"`
		Application map[string]ID `json:"application"`
		Guilds      []wireGuild   `json:"guilds"`
	}{9, session.id, s.gatewayURL(), [2]int{session.shard, session.shards}, s.bot.wire(), map[string]ID{"id": s.bot.ID}, pending}))
	for _, server := range servers {
		if session.intents&guildsIntent != 0 && !server.unavailable {
			session.dispatch("GUILD_CREATE", encode(server.wireCreated(new(false))))
		}
	}
}

func (c *socket) resume(given credentials) {
	g := c.gateway
	i := slices.IndexFunc(g.sessions, func(s *session) bool { return s.id == given.SessionID })
	if i < 0 {
		c.send(opInvalidSession, false)
		return
	}
	session := g.sessions[i]
	switch missed := session.sequence - given.Sequence; {
	case missed < 0:
		c.reject(closeBadSequence, GatewayMisuse, "resumed from an event that was never sent")
	case missed > len(session.backlog):
		g.forget(session)
		c.send(opInvalidSession, false)
	default:
		if session.socket != nil {
			session.socket.detach()
		}
		c.session, session.socket = session, c
		for _, frame := range session.backlog[len(session.backlog)-missed:] {
			c.enqueue(frame)
		}
		g.stats.Resumes++
		session.dispatch("RESUMED", []byte("{}"))
	}
}
