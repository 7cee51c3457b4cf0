package main

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/cmd/twenty48/settings"
	"twenty48/storage"
	"twenty48/storage/redisconn"
)

// contactTimeout is how long the start, or a check of doctor's, waits for Discord.
const contactTimeout = 15 * time.Second

// serve runs the bot until ctx ends and the moves it accepted are finished. It
// reads nothing but its arguments, so the demo runs this same bot.
//
// It logs nothing until the start has worked: a failure is then the only line.
func serve(ctx context.Context, s settings.Settings, log *slog.Logger, now func() time.Time) error {
	metrics := newMetrics()
	client := discord.NewClient(discord.Options{APIURL: s.APIURL, Token: s.Token, Logger: log, Observe: metrics.countDiscordCall})
	defer client.Close()

	conn, redisErr := redisconn.Open(ctx, s.Redis)
	var store *storage.Store
	if redisErr == nil {
		defer conn.Close()
		store = storage.New(conn.UniversalClient)
		redisErr = checkUsable(ctx, store)
	}
	app, discordErr := lookUpApplication(ctx, client)
	if err := errors.Join(discordErr, redisErr); err != nil {
		return unlessStopped(ctx, errors.New(strings.ReplaceAll(err.Error(), "\n", "; ")))
	}

	var transport discord.Transport
	if s.InteractionsAddr == "" {
		transport = discord.NewGateway(client, discord.GatewayOptions{ShardCount: s.ShardCount, ShardIDs: s.ShardIDs})
	} else {
		endpoint, err := discord.NewEndpoint(client, discord.EndpointOptions{Addr: s.InteractionsAddr, PublicKey: hex.EncodeToString(s.PublicKey)})
		if err != nil {
			return err
		}
		defer endpoint.Close()
		transport, s.InteractionsAddr = endpoint, endpoint.Addr()
	}

	if s.MetricsAddr != "" {
		metrics.watch(transport)
		monitor, err := startMonitor(s.MetricsAddr, metrics.registry, readiness(ctx, transport, store), log)
		if err != nil {
			return err
		}
		defer monitor.close()
		s.MetricsAddr = monitor.addr
	}

	announce(log, s, app)
	warnOfRedis(ctx, log, s.Redis, conn, store)
	warnOfDiscord(ctx, log, s, client, app)
	err := bot.Run(ctx, bot.Config{
		Client:        client,
		Application:   app,
		Transport:     transport,
		Store:         store,
		Logger:        log,
		Metrics:       metrics.registry,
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

// checkUsable fails for an ACL that forbids moves and for an unfinished restore. A Redis that is
// full or read-only passes: the bot recovers by itself when Redis does.
func checkUsable(ctx context.Context, store *storage.Store) error {
	err := tryStore(ctx, store)
	if refused, ok := errors.AsType[*storage.RefusedError](err); ok && (refused.Cause == storage.NoScripts || refused.Cause == storage.Forbidden) {
		refusal, _ := refusalOf(err)
		return errors.New(refusal.String())
	} else if errors.Is(err, storage.ErrUnfinishedRestore) {
		return err
	}
	return nil
}

// lookUpApplication is also the check of the token.
func lookUpApplication(ctx context.Context, client *discord.Client) (discord.Application, error) {
	ctx, cancel := context.WithTimeout(ctx, contactTimeout)
	defer cancel()
	app, err := client.Application(ctx)
	switch {
	case errors.Is(err, discord.ErrUnauthorized):
		return app, errors.New("DISCORD_TOKEN was refused by Discord (it must be the bot's token, not the client secret or public key): " + settings.TokenFix)
	case errors.Is(err, discord.ErrBanned):
		return app, err
	case err != nil:
		return app, fmt.Errorf("cannot reach Discord's API (%w): check the network and DISCORD_API_URL", err)
	}
	return app, nil
}

// announce tells the host what is running, and where.
func announce(log *slog.Logger, s settings.Settings, app discord.Application) {
	log.Info("starting", "version", version(), "application", app.Name, "redis", s.Redis.String(), "redis_mode", s.Redis.Mode.String())
	log.Info("add the bot to a server with this link", "invite", app.InviteURL())
	if s.InteractionsAddr != "" {
		log.Info("serving POST /interactions", "addr", s.InteractionsAddr)
	}
	if s.MetricsAddr != "" {
		log.Info("serving /healthz, /readyz and /metrics", "addr", s.MetricsAddr)
	}
}

func warnOfRedis(ctx context.Context, log *slog.Logger, config redisconn.Config, conn *redisconn.Conn, store *storage.Store) {
	if config.URL == redisconn.Memory {
		log.Warn(memoryStore.String())
		return
	}
	if write := checkWrite(ctx, store); write.grade != healthy && ctx.Err() == nil {
		log.Warn(write.String())
	}
	if risk := dataAtRisk(ctx, conn); risk != "" {
		log.Warn("this Redis can lose games: " + risk)
	}
}

// warnOfDiscord logs the checks that doctor would fail. None of it stops the start: Discord accepts an
// endpoint's URL only once the bot answers there, and a clock may be set a moment after boot.
func warnOfDiscord(ctx context.Context, log *slog.Logger, s settings.Settings, client *discord.Client, app discord.Application) {
	findings := []finding{checkInstall(app), checkDelivery(s, app)}
	if s.InteractionsAddr != "" {
		ctx, cancel := context.WithTimeout(ctx, pingTimeout)
		defer cancel()
		findings = append(findings, checkClock(ctx, client, s))
	}
	for _, f := range findings {
		if f.grade == failure {
			log.Warn(f.String())
		}
	}
}
