package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/cmd/twenty48/internal/doctor"
	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/storage"
	"twenty48/storage/redisconn"
)

// serve runs the bot until ctx ends and the moves it accepted are finished. It
// reads nothing but its arguments, so the demo runs this same bot.
//
// It logs nothing until the start has worked: a failure is then the only line.
func serve(ctx context.Context, s settings.Settings, log *slog.Logger, now func() time.Time) error {
	metrics, countCall := newRegistry()
	client := discord.NewClient(discord.Options{APIURL: s.APIURL, Token: s.Token, Logger: log, Observe: countCall})
	defer client.Close()

	conn, redisErr := redisconn.Open(ctx, s.Redis)
	var store *storage.Store
	if redisErr == nil {
		defer conn.Close()
		store = storage.New(conn.UniversalClient)
		if err := doctor.CheckUsable(ctx, store); err != nil {
			redisErr = fmt.Errorf("cannot use the Redis at %s: %w", s.Redis, err)
		}
	}
	app, discordErr := doctor.LookUpApplication(ctx, client)
	if err := errors.Join(discordErr, redisErr); err != nil {
		return unlessStopped(ctx, err)
	}

	var transport discord.Transport
	if s.InteractionsAddr == "" {
		transport = discord.NewGateway(client, discord.GatewayOptions{ShardCount: s.ShardCount, ShardIDs: s.ShardIDs})
	} else {
		endpoint, err := discord.NewEndpoint(client, discord.EndpointOptions{Addr: s.InteractionsAddr, PublicKey: s.PublicKey})
		if err != nil {
			return err
		}
		defer endpoint.Close()
		transport, s.InteractionsAddr = endpoint, endpoint.Addr()
	}

	if s.MetricsAddr != "" {
		addConnectedGauge(metrics, transport)
		monitor, err := startMonitor(s.MetricsAddr, metrics, readiness(ctx, transport, store), log)
		if err != nil {
			return err
		}
		defer monitor.Close()
		s.MetricsAddr = monitor.Addr
	}

	logStart(log, s, app)
	for _, warning := range slices.Concat(doctor.RedisWarnings(ctx, s.Redis, conn), doctor.DiscordWarnings(ctx, s, client, app)) {
		log.Warn(warning)
	}
	err := bot.Run(ctx, bot.Config{
		Client:        client,
		Application:   app,
		Transport:     transport,
		Store:         store,
		Logger:        log,
		Metrics:       metrics,
		UserRateLimit: s.UserRateLimit,
		Now:           now,
		PrivacyURL:    app.PrivacyURL,
		SupportURL:    s.SupportURL,
	})
	if err = unlessStopped(ctx, err); err == nil {
		log.Info("stopped")
	}
	return err
}

// unlessStopped drops the error if ctx has ended, since stopping is no failure.
func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}

// logStart tells the host what is running, and where.
func logStart(log *slog.Logger, s settings.Settings, app discord.Application) {
	log.Info("starting", "version", version, "application", app.Name, "redis", s.Redis.String(), "redis_mode", s.Redis.Mode.String())
	log.Info("add the bot to a server with this link", "invite", app.InviteURL())
	if s.InteractionsAddr != "" {
		log.Info("serving POST /interactions", "addr", s.InteractionsAddr)
	}
	if s.MetricsAddr != "" {
		log.Info("serving /healthz, /readyz and /metrics", "addr", s.MetricsAddr)
	}
}
