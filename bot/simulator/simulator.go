package simulator

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrClosed ends the waits on a simulator that has been closed.
var ErrClosed = errors.New("simulator closed")

// Config adjusts a simulator. The zero value is a strict Discord with one shard.
type Config struct {
	// Now is the calendar clock, which dates ids, signatures and the life of
	// tokens. The default is time.Now. See also [Simulator.Advance].
	Now func() time.Time
	// AnswerDeadline is the real time allowed for a first answer (3 s).
	AnswerDeadline time.Duration
	// NoRateLimits turns off the per-route and global 429s.
	NoRateLimits bool
	// Lean keeps memory flat on long runs. Calls, pings and message history are
	// not recorded, the token of a click that updated its message dies 32,768
	// interactions later, and old messages without components are dropped.
	Lean bool
	// StableIDs gives users, servers, channels and roles the same ids in every run that
	// makes them in the same order, so that a store can outlive the simulator.
	StableIDs bool

	// Shards is the count that GET /gateway/bot recommends (1).
	Shards int
	// MaxConcurrency is how many shards may identify in one window (1).
	MaxConcurrency int
	// IdentifyWindow paces identifies. Discord's is 5 s; the default is no
	// pacing, so that a test can restart its bot at once.
	IdentifyWindow time.Duration
	// IdentifyBudget is how many identifies are left (1000; negative for none).
	IdentifyBudget int
	// HeartbeatInterval is announced in the gateway's hello (45 s).
	HeartbeatInterval time.Duration

	// EntryPoint gives the application a type 4 command, as enabling Activities
	// does. A bulk overwrite that leaves it out is refused.
	EntryPoint bool
	// NoUserInstall makes the application installable to servers only.
	NoUserInstall bool

	// Inspect sees every REST call. An error becomes an [OffSpec] violation.
	Inspect func(Call) error
}

func (c Config) withDefaults() Config {
	c.AnswerDeadline = cmp.Or(c.AnswerDeadline, 3*time.Second)
	c.Shards = cmp.Or(c.Shards, 1)
	c.MaxConcurrency = cmp.Or(c.MaxConcurrency, 1)
	c.IdentifyBudget = max(0, cmp.Or(c.IdentifyBudget, dailyIdentifies))
	c.HeartbeatInterval = cmp.Or(c.HeartbeatInterval, 45*time.Second)
	if c.Now == nil {
		c.Now = time.Now
	}
	return c
}

// Simulator is one Discord with one application in it.
type Simulator struct {
	config  Config
	ahead   atomic.Int64 // see Advance
	addr    string
	token   string
	http    *http.Server
	client  *http.Client
	key     ed25519.PrivateKey
	bot     *User
	gateway *Gateway

	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup

	// mu guards the fields below and the mutable state of all that they hold.
	mu           sync.Mutex
	changed      chan struct{}
	lastID       ID
	users        map[ID]*User
	servers      []*Server
	rolesMade    int
	channels     map[ID]*Channel
	messages     map[ID]*Message
	history      map[ID][]Message
	posted       []ID
	nonces       map[string]ID // a nonce belongs to its author, not to a channel, and outlives its message
	pings        []Ping
	commands     []Command
	emojis       map[ID]AppEmoji
	interactions interactionTable
	endpoints    []string
	deliveries   int
	limiter      limiter
	faults       func(Call) Fault
	calls        []Call
	inFlight     int
	violations   []Violation
}

// Start serves a new, empty Discord on a free loopback port.
func Start(config Config) (*Simulator, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, fmt.Errorf("make the signing key: %w", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the simulator: %w", err)
	}
	s := &Simulator{
		config:       config.withDefaults(),
		addr:         listener.Addr().String(),
		client:       &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
		token:        "simulated." + rand.Text(),
		key:          key,
		users:        map[ID]*User{},
		channels:     map[ID]*Channel{},
		messages:     map[ID]*Message{},
		history:      map[ID][]Message{},
		nonces:       map[string]ID{},
		emojis:       map[ID]AppEmoji{},
		interactions: interactionTable{byToken: map[string]*Interaction{}},
		limiter:      limiter{windows: map[bucket]*window{}},
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.bot = s.AddBot("twenty48")
	s.gateway = &Gateway{sim: s, sockets: map[*socket]struct{}{}, lastIdentify: map[int]time.Time{}}
	if s.config.EntryPoint {
		s.commands = []Command{{ID: s.newID(), ApplicationID: s.bot.ID, Type: entryPointCommand, Name: "launch", Handler: 2}}
	}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	s.workers.Go(func() { _ = s.http.Serve(listener) })
	return s, nil
}

// Close stops serving and ends every wait.
func (s *Simulator) Close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	_ = s.http.Close()
	s.gateway.Drop()
	s.workers.Wait()
	s.client.CloseIdleConnections()
}

// APIURL is the bot's DISCORD_API_URL. The routes are under its /v9.
func (s *Simulator) APIURL() string { return "http://" + s.addr + "/api" }

// Token is the bot's DISCORD_TOKEN.
func (s *Simulator) Token() string { return s.token }

// Bot is the application's own user. The application has the same id.
func (s *Simulator) Bot() *User { return s.bot }

// nextChange returns a channel that is closed at the next change of any kind.
func (s *Simulator) nextChange() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// Wait blocks until done reports true. It asks at once and again after every
// change in the simulator; done may call the simulator's methods.
func (s *Simulator) Wait(ctx context.Context, done func() bool) error {
	for {
		changed := s.nextChange()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		case <-s.life.Done():
			return ErrClosed
		}
	}
}

// WaitReady blocks until the bot has registered a slash command and can be
// reached, on every shard or through an interactions endpoint.
func (s *Simulator) WaitReady(ctx context.Context) error {
	return s.Wait(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		registered := slices.ContainsFunc(s.commands, func(c Command) bool { return c.Type == slashCommand })
		return registered && (len(s.endpoints) > 0 || s.gateway.coversAllShards())
	})
}

// WaitIdle blocks until no interaction awaits its first answer and no REST
// call is in progress. The bot may still have calls to make: to see the end of
// those, use [Simulator.WaitMessage].
func (s *Simulator) WaitIdle(ctx context.Context) error {
	return s.Wait(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.interactions.unanswered == 0 && s.inFlight == 0
	})
}

// change applies a change under the lock, and wakes the waiters.
func (s *Simulator) change(apply func()) {
	s.mu.Lock()
	defer s.unlockChanged()
	apply()
}

// unlockChanged releases mu after a change and wakes the waiters.
func (s *Simulator) unlockChanged() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
	s.mu.Unlock()
}
