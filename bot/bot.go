// Package bot routes Discord's events: a handler parses, calls one use case and renders.
// It also keeps the two orders that nothing else does: of a player's inputs, and of a message's edits.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"twenty48/bot/discord"
	"twenty48/bot/internal/herald"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
)

const (
	// shutdownGrace ends before the ten seconds after which container runtimes kill a process.
	shutdownGrace = 8 * time.Second
	// recentDeliveries is how many interaction ids are remembered, to drop a repeat without any call.
	// The store catches the repeats that this misses.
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
	// worth. Zero turns the limit and the cooldowns off.
	UserRateLimit float64
	// PrivacyURL and SupportURL, if set, are linked from help.
	PrivacyURL, SupportURL string
	// Now is the clock of games and contests; nil is the real one. Discord's deadlines ignore it.
	Now func() time.Time
}

type bot struct {
	app       discord.Application
	client    *discord.Client
	transport discord.Transport
	play      *play.Service
	now       func() time.Time
	log       *slog.Logger
	metrics   *metrics
	links     render.Links
	outageLog rate.Sometimes // one line now and then, not one a click

	tiles       atomic.Pointer[render.Tiles]
	overlapSeen atomic.Pointer[time.Time] // when another process last answered first
	deliveries  *lru.Cache[match.InputID, struct{}]
	taps        *taps
	views       *lru.Cache[match.ViewID, sighting]
	languages   *lru.Cache[match.UserID, match.Locale] // as last heard; empty for a user who has chosen none
	limits      *limits
	tasks       *tasks
	lanes       *lanes
	painter     *painter
	pool        *pool
	herald      *herald.Herald
	*presence   // supplies the handler's methods for server events
}

// Run registers the commands and serves until ctx ends or the transport fails for good.
// Before it returns it finishes the inputs that it has accepted.
func Run(ctx context.Context, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()

	b := newBot(ctx, config)
	background.Go(func() { b.uploadTiles(ctx, config.Application.ID) })
	if err := b.client.RegisterCommandsSoon(ctx, config.Application, Commands(), &background); err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot register the commands: %w", err)
	}
	background.Go(func() { b.trackServers(ctx, b.transport.Ready) })
	background.Go(func() { b.herald.Run(ctx) })

	err := b.transport.Run(ctx, b)
	stop()
	if !b.tasks.wait(shutdownGrace) {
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
	app, tasks := match.ParseID[match.AppID](config.Application.ID), newTasks(log)
	b := &bot{
		app: config.Application, client: config.Client, transport: config.Transport, now: now, log: log,
		links:      render.Links{Privacy: config.PrivacyURL, Support: config.SupportURL},
		outageLog:  rate.Sometimes{Interval: 10 * time.Second},
		deliveries: newLRU[match.InputID, struct{}](recentDeliveries),
		taps:       newTaps(),
		views:      newLRU[match.ViewID, sighting](rememberedMessages),
		languages:  newLRU[match.UserID, match.Locale](trackedUsers),
		limits:     newLimits(config.UserRateLimit, now),
		tasks:      tasks,
		lanes:      newLanes(tasks),
		pool:       newPool(ctx),
		herald:     &herald.Herald{App: app, Client: config.Client, Store: config.Store, Now: now, Log: log},
	}
	b.play = play.NewHosted(config.Store, now, play.Host{
		App: app, Woken: b.herald.Woken, DuelEnded: b.showDuelEnd,
		GameChanged: func(game match.Ref, live match.ViewID) { b.refreshView(game.Seat, game.ID, live) },
	})
	b.herald.Play, b.presence = b.play, newPresence(app, b.play, log)
	b.painter = newPainter(ctx, tasks, newChannelEditor(config.Client, now), b.sent)
	b.tiles.Store(&render.Tiles{})
	b.metrics = newMetrics(config.Metrics, b)
	return b
}

func newLRU[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // fails only for a size below 1
	return cache
}
