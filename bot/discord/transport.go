// Package discord talks to Discord safely, and knows nothing of the game.
//
// A [Transport] (the [Gateway] or the signed HTTP [Endpoint]) hands events to a
// [Handler]. Every [Interaction] carries a [Responder], which owns the
// three-second deadline. The [Client] makes all REST calls, within the rate
// limits.
package discord

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Transport delivers Discord's events.
type Transport interface {
	// Run calls the handler until ctx ends and then returns nil, or until a
	// fault that only the host can mend. No call is made after it returns.
	Run(ctx context.Context, handler Handler) error
	// Ready reports whether events are arriving now.
	Ready() bool
	// Gateway reports whether reactions and server events arrive too.
	Gateway() bool
}

// Handler receives events. Those of one shard come one at a time, in order of
// arrival, so a method must only enqueue. Different shards, and
// different HTTP requests, call it concurrently.
type Handler interface {
	Interaction(*Interaction)
	Reaction(Reaction)
	// ShardReady lists all servers of a shard, on every new session.
	ShardReady(shard Shard, serverIDs []string)
	// ServerJoined is also called for each server after ShardReady, and when
	// an outage ends.
	ServerJoined(Server)
	// ServerLeft means that the bot was removed. An outage is not reported.
	ServerLeft(serverID string)
}

// Server is what the gateway tells of a server on a join, after an identify and when an outage ends.
type Server struct {
	ID string
	// JoinedAt is when the bot last joined, by Discord's clock. Only a new join changes it.
	JoinedAt time.Time
	Locale   discordgo.Locale
	// SystemChannelID is where Discord greets new members, or empty.
	SystemChannelID string
	// SystemChannelPermissions are the bot's there. They are 0 if it cannot view the channel, or there is none.
	SystemChannelPermissions int64
}

// Reaction is a Unicode emoji that someone other than the bot put on a message
// or took off it.
type Reaction struct {
	ServerID  string // empty in a DM
	ChannelID string
	MessageID string
	UserID    string
	Emoji     string // without U+FE0F
	Added     bool
	// Replayed is set if it was made while the gateway was down, and has waited for the resume.
	Replayed bool
}

// Shard is one of Count gateway connections.
type Shard struct{ ID, Count int }

// Owns reports whether Discord sends the server's events to this shard.
func (s Shard) Owns(serverID uint64) bool {
	return s.Count <= 1 || (serverID>>22)%uint64(s.Count) == uint64(s.ID)
}

// dispatcher passes a transport's events to its handler. It recovers from the
// handler's panics, and delivers nothing once Run has returned.
type dispatcher struct {
	handler Handler
	log     *slog.Logger

	mu      sync.RWMutex
	stopped bool
}

// deliver reports false if the transport has stopped.
func (d *dispatcher) deliver(event func(Handler)) bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if d.stopped {
		return false
	}
	recovering(d.log, "an event handler", func() { event(d.handler) })
	return true
}

// recovering runs work and logs any panic, so that one input cannot end the process.
func recovering(log *slog.Logger, what string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Error(what+" panicked", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	work()
}

// stop waits for the deliveries under way and refuses later ones.
func (d *dispatcher) stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stopped = true
}
