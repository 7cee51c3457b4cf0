// Command clocked is the bot with a clock that the load benchmark can move. It takes the settings
// DISCORD_TOKEN, DISCORD_API_URL, REDIS_URL and METRICS_ADDR, and refuses a Discord beyond loopback.
// Beside /metrics it serves /debug/pprof, and /clock?ahead=36h, which sets the clock.
package main

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"net/http"
	_ "net/http/pprof" // for loadbench -profile
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/storage"
	"twenty48/storage/redisconn"
)

func main() { log.Fatal(run(context.Background())) }

func run(ctx context.Context) error {
	apiURL := os.Getenv("DISCORD_API_URL")
	if !strings.HasPrefix(apiURL, "http://127.0.0.1:") {
		return errors.New("DISCORD_API_URL must be a simulator on loopback: run cmd/loadbench, which starts one")
	}
	slog.SetLogLoggerLevel(slog.LevelWarn)
	client := discord.NewClient(discord.Options{APIURL: apiURL, Token: os.Getenv("DISCORD_TOKEN")})
	app, err := client.Application(ctx)
	if err != nil {
		return err
	}
	conn, err := redisconn.Open(ctx, redisconn.Config{URL: os.Getenv("REDIS_URL")})
	if err != nil {
		return err
	}

	var ahead atomic.Int64
	http.HandleFunc("/clock", func(_ http.ResponseWriter, r *http.Request) {
		if d, err := time.ParseDuration(r.FormValue("ahead")); err == nil {
			ahead.Store(int64(d))
		}
	})
	metrics := prometheus.NewRegistry()
	http.Handle("/metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	go func() { log.Fatal(http.ListenAndServe(os.Getenv("METRICS_ADDR"), nil)) }()

	return bot.Run(ctx, bot.Config{
		Client:      client,
		Application: app,
		Transport:   discord.NewGateway(client, discord.GatewayOptions{}),
		Store:       storage.New(conn.UniversalClient),
		Metrics:     metrics,
		Now:         func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) },
	})
}
