package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// None of these is privileged. Interactions need no intent at all.
const intents = discordgo.IntentGuilds | discordgo.IntentGuildMessageReactions | discordgo.IntentDirectMessageReactions

const (
	// openGrace is how long Open gets to return, with the close code, once its connection has ended.
	openGrace = time.Second
	// closeTimeout is how long discordgo gets to close an open connection. It sleeps for a second while it does.
	closeTimeout = 3 * time.Second
)

// session is one gateway session, from its identify through all its resumes.
// discordgo speaks the protocol, and the supervisor decides when to connect. discordgo resumes at
// the ordinary address and not at resume_gateway_url, so Discord may refuse a resume.
type session struct {
	discord *discordgo.Session
	client  *Client
	shard   Shard
	events  *dispatcher

	ready chan struct{} // signals READY or RESUMED
	idle  chan struct{} // signals that discordgo can be opened again

	botID     atomic.Pointer[string] // nil until Discord has started the session
	replaying atomic.Bool            // between a resume and RESUMED
}

func newSession(client *Client, shard Shard, url string, events *dispatcher) *session {
	d, _ := discordgo.New(client.authorization) // it has no way to fail
	d.Client = &http.Client{Transport: gatewayURL(url)}
	d.ShardID, d.ShardCount = shard.ID, shard.Count
	d.Identify.Intents = intents
	d.LogLevel = discordgo.LogError - 1 // it logs outside slog, and quotes whole events
	d.SyncEvents = true                 // which keeps their order
	d.StateEnabled = false
	d.ShouldReconnectOnError = false // its own loop ignores fatal close codes, and cannot be stopped

	s := &session{discord: d, client: client, shard: shard, events: events, ready: make(chan struct{}, 1), idle: make(chan struct{}, 1)}
	d.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) { s.receive(event) })
	d.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(s.idle) })
	return s
}

// gatewayURL answers the only REST call that discordgo makes, GET /gateway, with the URL that
// we already have. Otherwise it would ask discord.com, whatever DISCORD_API_URL says.
type gatewayURL string

func (u gatewayURL) RoundTrip(*http.Request) (*http.Response, error) {
	data, err := json.Marshal(gatewayInfo{URL: string(u)})
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(data))}, err
}

func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func drain(channel chan struct{}) {
	select {
	case <-channel:
	default:
	}
}

// open identifies on a session's first connection, and resumes on later ones. An op 7 in the handshake
// hangs discordgo's Open forever, so Open runs in a goroutine that is abandoned once the connection ends.
func (s *session) open(conn *connection) error {
	drain(s.ready)
	drain(s.idle)
	s.replaying.Store(s.started())
	s.discord.Dialer = conn.dialer()
	opened := make(chan error, 1)
	go func() {
		err := errors.New("discordgo panicked")
		recovering(s.client.log, "the gateway's handshake", func() { err = s.discord.Open() })
		opened <- err
	}()
	var err error
	select {
	case err = <-opened:
	case <-conn.ctx.Done():
		select {
		case err = <-opened:
		case <-time.After(openGrace):
			return context.Cause(conn.ctx)
		}
	}
	if err == nil {
		return nil
	}
	signal(s.idle)
	// Where we ended the connection, discordgo's error says only that it is closed.
	if cause := context.Cause(conn.ctx); errors.Is(cause, errHandshakeTimeout) {
		return cause
	}
	return err
}

// awaitIdle reports whether discordgo can be opened again.
func (s *session) awaitIdle(ctx context.Context) bool {
	select {
	case <-s.idle:
		return true
	case <-time.After(closeTimeout):
	case <-ctx.Done():
	}
	return false
}

func (s *session) started() bool { return s.botID.Load() != nil }

func (s *session) receive(event *discordgo.Event) {
	s.events.deliver(func(handler Handler) {
		switch decoded := event.Struct.(type) {
		case *discordgo.InteractionCreate:
			if interaction, err := newInteraction(decoded.Interaction, event.RawData); err != nil {
				s.client.logIgnored(err)
			} else {
				interaction.replayed = s.replaying.Load()
				s.client.dispatch(interaction, handler)
			}
		case *discordgo.MessageReactionAdd:
			s.react(handler, decoded.MessageReaction, true)
		case *discordgo.MessageReactionRemove:
			s.react(handler, decoded.MessageReaction, false)
		case *discordgo.GuildCreate:
			if decoded.Guild != nil && !decoded.Unavailable {
				handler.ServerJoined(s.describeServer(decoded.Guild))
			}
		case *discordgo.GuildDelete:
			if decoded.Guild != nil && !decoded.Unavailable {
				handler.ServerLeft(decoded.ID)
			}
		case *discordgo.Ready:
			s.start(handler, event.RawData)
		case *discordgo.Resumed:
			s.replaying.Store(false)
			signal(s.ready)
		}
	})
}

// start decodes READY itself, since discordgo hides a failure to decode it. The empty list of servers
// would then look as if the bot had been removed from them all.
func (s *session) start(handler Handler, raw []byte) {
	type identified struct {
		ID string `json:"id"`
	}
	var ready struct {
		User    identified   `json:"user"`
		Servers []identified `json:"guilds"`
	}
	if err := json.Unmarshal(raw, &ready); err != nil {
		s.client.log.Warn("ignored a malformed READY", "error", err)
		return
	}
	serverIDs := make([]string, len(ready.Servers))
	for i, server := range ready.Servers {
		serverIDs[i] = server.ID
	}
	s.botID.Store(&ready.User.ID)
	signal(s.ready)
	handler.ShardReady(s.shard, serverIDs)
}

func (s *session) describeServer(guild *discordgo.Guild) Server {
	botID := *cmp.Or(s.botID.Load(), new(""))
	server := Server{ID: guild.ID, JoinedAt: guild.JoinedAt, Locale: discordgo.Locale(guild.PreferredLocale), SystemChannelID: guild.SystemChannelID}
	system := slices.IndexFunc(guild.Channels, func(c *discordgo.Channel) bool { return c.ID == guild.SystemChannelID })
	bot := slices.IndexFunc(guild.Members, func(m *discordgo.Member) bool { return m.User != nil && m.User.ID == botID })
	if system >= 0 && bot >= 0 {
		roles := Roles{ServerID: guild.ID, OwnerID: guild.OwnerID, All: guild.Roles}
		channel := Channel{ID: guild.SystemChannelID, Overwrites: guild.Channels[system].PermissionOverwrites}
		server.SystemChannelPermissions = roles.PermissionsIn(channel, botID, guild.Members[bot].Roles)
	}
	return server
}

func (s *session) react(handler Handler, reaction *discordgo.MessageReaction, added bool) {
	if reaction == nil || !s.started() || reaction.UserID == *s.botID.Load() || reaction.Emoji.ID != "" {
		return
	}
	handler.Reaction(Reaction{
		ServerID:  reaction.GuildID,
		ChannelID: reaction.ChannelID,
		MessageID: reaction.MessageID,
		UserID:    reaction.UserID,
		Emoji:     strings.ReplaceAll(reaction.Emoji.Name, "\uFE0F", ""),
		Added:     added,
		Replayed:  s.replaying.Load(),
	})
}
