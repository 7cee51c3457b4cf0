package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"twenty48/bot/discord"
	"twenty48/cmd/twenty48/internal/doctor"
	"twenty48/storage"
)

const (
	pingTimeout    = 2 * time.Second
	requestTimeout = 10 * time.Second
)

// probe says why the bot cannot serve players now, or returns nil.
type probe func(context.Context) error

func readiness(running context.Context, transport discord.Transport, store *storage.Store) probe {
	return func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, pingTimeout)
		defer cancel()
		switch {
		case running.Err() != nil:
			return errors.New("stopping")
		case !transport.Ready():
			return errors.New("not connected to Discord")
		}
		return doctor.CheckReady(ctx, store)
	}
}

// startMonitor serves health and metrics until the returned server is closed.
func startMonitor(addr string, metrics prometheus.Gatherer, ready probe, log *slog.Logger) (*http.Server, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve metrics (%w): set METRICS_ADDR to a free host:port", err)
	}
	routes := http.NewServeMux()
	// Liveness leaves Redis and Discord out: a restart fixes neither, and uses
	// one of the day's gateway identifies.
	routes.Handle("GET /healthz", probe(func(context.Context) error { return nil }))
	routes.Handle("GET /readyz", ready)
	routes.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))

	server := &http.Server{
		Addr:         listener.Addr().String(),
		Handler:      routes,
		ReadTimeout:  requestTimeout,
		WriteTimeout: requestTimeout,
		IdleTimeout:  2 * time.Minute,
		ErrorLog:     slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the metrics server stopped", "error", err)
		}
	}()
	return server, nil
}

func (p probe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := p(r.Context()); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}
