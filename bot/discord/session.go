package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// None of these is privileged. Interactions need no intent at all.
const intents = discordgo.IntentGuilds | discordgo.IntentGuildMessageReactions | discordgo.IntentDirectMessageReactions

const lastHeartbeatGrace = 50 * time.Millisecond

// session is one gateway session, from its identify through all its resumes.
// discordgo speaks the protocol; whether and where to connect is decided for it.
type session struct {
	discord *discordgo.Session
	client  *Client
	shard   Shard
	events  *dispatcher

	listening bool          // whether the last open left discordgo reading
	idle      chan struct{} // signals that discordgo has let go of a connection

	mu       sync.Mutex
	ready    chan struct{} // of the current connection
	url      string
	resumeAt string
	botID    string
	backlog  backlog
}

func newSession(client *Client, shard Shard, events *dispatcher) *session {
	d, _ := discordgo.New(client.authorization) // it has no way to fail
	d.ShardID, d.ShardCount = shard.ID, shard.Count
	d.Identify.Intents = intents
	d.LogLevel = discordgo.LogError - 1 // it logs outside slog, and the socket knows the causes
	d.SyncEvents = true
	d.StateEnabled = false
	d.ShouldReconnectOnError = false
	d.Compress = false // the socket must be able to read control frames

	s := &session{discord: d, client: client, shard: shard, events: events, idle: make(chan struct{}, 1)}
	d.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) { s.receive(event) })
	d.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(s.idle) })
	return s
}

func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// open identifies, or resumes if it is not the first. It ends the socket if it
// fails. The channel signals READY or RESUMED.
func (s *session) open(sock *socket, url string) <-chan struct{} {
	ready := make(chan struct{}, 1)
	s.mu.Lock()
	s.ready, s.url = ready, url
	s.backlog.replaying = s.resumeAt != ""
	s.mu.Unlock()
	select {
	case <-s.idle: // the last connection was closed twice
	default:
	}

	// discordgo looks the URL up again only after a failed dial, and so would
	// never go to the one that Discord names for resuming.
	s.discord.Client = &http.Client{Transport: gatewayURL(url)}
	s.discord.Dialer = &websocket.Dialer{NetDial: refuseDial}
	_ = s.discord.Open()

	s.discord.Dialer = sock.dialer()
	err := s.discord.Open()
	if s.listening = err == nil; !s.listening {
		sock.end(err)
	}
	return ready
}

func refuseDial(string, string) (net.Conn, error) {
	return nil, errors.ErrUnsupported
}

// gatewayURL answers the only REST call that discordgo makes, GET /gateway.
type gatewayURL string

func (u gatewayURL) RoundTrip(*http.Request) (*http.Response, error) {
	data, err := json.Marshal(gatewayInfo{URL: string(u)})
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(data))}, err
}

// awaitIdle waits until discordgo can be opened again after its socket ended.
// It sleeps for a second on the way there.
func (s *session) awaitIdle(ctx context.Context) {
	if !s.listening {
		return
	}
	select {
	case <-s.idle:
		// A heartbeat that fell into that second closes the session once more.
		// Should that hit the next connection, it costs another resume.
		_ = sleep(ctx, lastHeartbeatGrace)
	case <-ctx.Done():
	}
}

// resumeURL is empty until Discord has started the session.
func (s *session) resumeURL() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.resumeAt
}

func (s *session) receive(event *discordgo.Event) {
	s.events.deliver(func(handler Handler) {
		switch decoded := event.Struct.(type) {
		case *discordgo.InteractionCreate:
			// One that the socket did not take: very long, in fragments, or malformed.
			if wire, err := decodeInteraction(event.RawData); err != nil {
				s.client.logIgnored(err)
			} else {
				s.interact(handler, wire)
			}
		case *discordgo.MessageReactionAdd:
			s.react(handler, decoded.MessageReaction, true)
		case *discordgo.MessageReactionRemove:
			s.react(handler, decoded.MessageReaction, false)
		case *discordgo.GuildCreate:
			if decoded.Guild != nil && !decoded.Unavailable {
				handler.ServerJoined(decoded.ID)
			}
		case *discordgo.GuildDelete:
			if decoded.Guild != nil && !decoded.Unavailable {
				handler.ServerLeft(decoded.ID)
			}
		case *discordgo.Ready:
			s.start(handler, event.RawData)
		case *discordgo.Resumed:
			s.markReady()
		}
	})
}

// start reads READY itself: discordgo drops the URL for resuming, and hides a
// failure to decode, which would look like a bot that is in no server.
func (s *session) start(handler Handler, raw []byte) {
	type identified struct {
		ID string `json:"id"`
	}
	var ready struct {
		ResumeURL string       `json:"resume_gateway_url"`
		User      identified   `json:"user"`
		Servers   []identified `json:"guilds"`
	}
	if err := json.Unmarshal(raw, &ready); err != nil {
		s.client.log.Warn("ignored a malformed READY", "error", err)
		return
	}
	s.mu.Lock()
	s.resumeAt, s.botID = cmp.Or(ready.ResumeURL, s.url), ready.User.ID
	s.mu.Unlock()

	serverIDs := make([]string, len(ready.Servers))
	for i, server := range ready.Servers {
		serverIDs[i] = server.ID
	}
	s.markReady()
	handler.ShardReady(s.shard, serverIDs)
}

func (s *session) markReady() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.backlog.replaying = false
	signal(s.ready)
}

func (s *session) receiveInteraction(wire *wireInteraction) {
	s.events.deliver(func(handler Handler) { s.interact(handler, wire) })
}

func (s *session) interact(handler Handler, wire *wireInteraction) {
	s.mu.Lock()
	expired := s.backlog.expired(wire.ID)
	s.mu.Unlock()
	if expired {
		s.client.log.Warn("dropped an interaction that expired while the gateway was down", "interaction", wire.ID)
	} else if err := s.client.handOver(wire, handler); err != nil {
		s.client.logIgnored(err)
	}
}

func (s *session) react(handler Handler, reaction *discordgo.MessageReaction, added bool) {
	s.mu.Lock()
	botID := s.botID
	s.mu.Unlock()
	if reaction == nil || reaction.UserID == botID || reaction.Emoji.ID != "" {
		return
	}
	handler.Reaction(Reaction{
		ServerID:  reaction.GuildID,
		ChannelID: reaction.ChannelID,
		MessageID: reaction.MessageID,
		UserID:    reaction.UserID,
		Emoji:     strings.ReplaceAll(reaction.Emoji.Name, "\uFE0F", ""),
		Added:     added,
	})
}
