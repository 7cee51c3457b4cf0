// Package bot turns Discord's events into calls of package play, and its results into messages.
//
// An interaction arrives in dispatch.go, waits on its player's lane, and is matched to a row of the
// tables in routes.go. The row's handler, in a handle_*.go file, parses it, calls one use case and
// renders the result. It answers with the methods in answer.go and views.go, or returns an error,
// which refusal.go turns into a notice.
//
// The packages under internal do the rest: queue orders a player's inputs, edit orders a message's
// edits, throttle limits users, taps counts each reaction once, presence tracks the servers, and
// announce posts results.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"twenty48/bot/discord"
	"twenty48/bot/internal/announce"
	"twenty48/bot/internal/cache"
	"twenty48/bot/internal/edit"
	"twenty48/bot/internal/presence"
	"twenty48/bot/internal/queue"
	"twenty48/bot/internal/taps"
	"twenty48/bot/internal/throttle"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
)

const (
	// shutdownGrace ends before the ten seconds after which container runtimes kill a process.
	shutdownGrace = 8 * time.Second
	// recentDeliveries is how many interaction ids are remembered, so that a repeated delivery is
	// dropped at no cost. The store catches older repeats.
	recentDeliveries = 4096
)

// Config is what the bot runs on.
type Config struct {
	Client      *discord.Client
	Application discord.Application
	Transport   discord.Transport
	Store       *storage.Store
	Logger      *slog.Logger
	// Metrics, if set, receives the bot's collectors.
	Metrics prometheus.Registerer
	// UserRateLimit is the inputs a second that a user may keep up, with a burst of three seconds'
	// worth. Zero turns off that limit, the cooldowns, and the guard against double clicks on a board.
	UserRateLimit float64
	// PrivacyURL and SupportURL, if set, are linked from help.
	PrivacyURL, SupportURL string
	// Now is the clock of games and contests; nil is the real one. Discord's deadlines ignore it.
	Now func() time.Time
}

type bot struct {
	running   context.Context // ends when the bot begins to shut down
	app       discord.Application
	client    *discord.Client
	transport discord.Transport
	play      *play.Service
	now       func() time.Time
	started   time.Time
	log       *slog.Logger
	metrics   *metrics
	links     render.Links
	outageLog rate.Sometimes // one line now and then, not one a click

	tiles       atomic.Pointer[render.Tiles]
	overlapSeen atomic.Pointer[time.Time] // when another process last answered an interaction before this one
	deliveries  *lru.Cache[match.InputID, struct{}]
	views       *lru.Cache[match.ViewID, viewLocation]
	languages   *lru.Cache[match.UserID, match.Locale]  // as last read; empty for a user who has chosen none
	relayCards  *lru.Cache[match.ServerID, edit.Target] // see followRelayCard

	tasks     *queue.Tasks
	lanes     *queue.Lanes
	slowLanes *queue.Lanes // a second lane for each user, for the routes that are offLane
	limits    *throttle.Limits
	pool      *throttle.Pool
	taps      *taps.Tracker
	editor    *edit.Editor
	channels  *edit.Channels
	presence  *presence.Tracker
	announcer *announce.Announcer
}

// eventHandler is what the transport calls: the bot for inputs, and the tracker for server events.
type eventHandler struct {
	*bot
	*presence.Tracker
}

// ServerJoined records the server, and welcomes it if it is new.
func (h eventHandler) ServerJoined(server discord.Server) {
	h.Tracker.ServerJoined(server.ID)
	h.ServerAvailable(server)
}

// Run registers the commands and serves until ctx ends or the transport fails for good.
// Before it returns it finishes the inputs that it has accepted.
func Run(ctx context.Context, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()

	b := newBot(ctx, config)
	uploads := tileUploads() // before the first input, so that no board is text while they are drawn
	background.Go(func() { b.uploadTiles(ctx, config.Application.ID, uploads) })
	if err := b.client.RegisterCommandsSoon(ctx, config.Application, Commands(), &background); err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot register the commands: %w", err)
	}
	background.Go(func() { b.metrics.logActivity(ctx, b.log) })
	background.Go(func() { b.presence.Run(ctx, b.transport.Ready) })
	background.Go(func() { b.announcer.Run(ctx) })

	err := b.transport.Run(ctx, eventHandler{b, b.presence})
	stop()
	if !b.tasks.Wait(shutdownGrace) {
		b.log.Warn("stopping with some inputs unanswered; every move that was shown is stored")
	}
	return err
}

func newBot(ctx context.Context, config Config) *bot {
	now := config.Now
	if now == nil {
		now = time.Now
	}
	log := cmp.Or(config.Logger, slog.Default())
	app, tasks := match.ParseID[match.AppID](config.Application.ID), queue.NewTasks(log)
	b := &bot{
		running: ctx, app: config.Application, client: config.Client, transport: config.Transport, now: now, started: now(), log: log,
		links:      render.Links{Privacy: config.PrivacyURL, Support: config.SupportURL},
		outageLog:  rate.Sometimes{Interval: 10 * time.Second},
		deliveries: cache.New[match.InputID, struct{}](recentDeliveries),
		taps:       taps.NewTracker(),
		views:      cache.New[match.ViewID, viewLocation](cache.Messages),
		languages:  cache.New[match.UserID, match.Locale](cache.Users),
		relayCards: cache.New[match.ServerID, edit.Target](cache.Messages),
		limits:     throttle.NewLimits(config.UserRateLimit, now),
		tasks:      tasks,
		lanes:      queue.NewLanes(tasks),
		slowLanes:  queue.NewLanes(tasks),
		channels:   edit.NewChannels(config.Client, now),
		pool:       throttle.NewPool(ctx, max(1, runtime.GOMAXPROCS(0)/2)), // the other cores stay free for moves
		announcer:  &announce.Announcer{App: app, Client: config.Client, Store: config.Store, Now: now, Log: log},
	}
	b.play = play.New(config.Store, now, play.Host{
		App: app, OnScheduled: b.announcer.OnScheduled, OnDuelEnded: b.showDuelEnd,
		OnGameChanged: func(game match.GameRef, live match.ViewID) { b.refreshView(game.PlayerID, game.ID, live) },
	})
	b.announcer.Play, b.announcer.Channels = b.play, b.channels
	b.announcer.OnRelayRun = b.followRelayCard
	b.announcer.Tiles = func() render.Tiles { return *b.tiles.Load() }
	b.presence = presence.NewTracker(app, b.play, log)
	b.editor = edit.New(ctx, tasks, b.channels, b.reportUnsent)
	b.tiles.Store(&render.Tiles{})
	b.metrics = newMetrics(config.Metrics, b)
	return b
}

// inBackground runs work that waits on Discord on a goroutine of its own, so that the player's lane
// can go on. Shutdown waits for it, and a panic in it is only logged.
func (b *bot) inBackground(work func()) { b.tasks.Go(work) }
