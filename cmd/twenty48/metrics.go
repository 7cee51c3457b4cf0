package main

import (
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"twenty48/bot/discord"
)

// newRegistry has the metrics of the process, and countCall counts its calls to Discord. The bot adds its own.
func newRegistry() (registry *prometheus.Registry, countCall func(route string, status int)) {
	registry = prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promauto.With(registry).NewGauge(prometheus.GaugeOpts{
		Name:        "twenty48_build_info",
		Help:        "Always 1. The label gives the version.",
		ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	calls := promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
		Name: "twenty48_discord_calls_total",
		Help: "REST calls to Discord, retries included. Status 0 is a network error.",
	}, []string{"route", "status"})
	return registry, func(route string, status int) { calls.WithLabelValues(route, strconv.Itoa(status)).Inc() }
}

func addConnectedGauge(registry *prometheus.Registry, transport discord.Transport) {
	promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "twenty48_discord_connected",
		Help: "1 while every shard of this process is connected, or its HTTP endpoint is serving.",
	}, func() float64 {
		if transport.Ready() {
			return 1
		}
		return 0
	})
}
