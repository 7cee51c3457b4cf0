package bot

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// result is what became of an input.
type result string

const (
	served      result = "served"
	refused     result = "refused"     // by the rules
	throttled   result = "throttled"   // by a rate limit, a cooldown or a full queue
	unavailable result = "unavailable" // Redis was away
	failed      result = "failed"      // a bug or a damaged record
)

type metrics struct {
	inputs   *prometheus.CounterVec
	moves    prometheus.Counter
	unsent   prometheus.Counter
	duration prometheus.Histogram

	inputsThisHour, movesThisHour, failuresThisHour atomic.Int64
}

func newMetrics(registerer prometheus.Registerer, b *bot) *metrics {
	with := promauto.With(registerer)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "twenty48_lanes", Help: "Players with an input being handled."},
		func() float64 { return float64(b.lanes.Len()) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "twenty48_slow_jobs", Help: "Hints, reviews, pictures and exports running or waiting."},
		func() float64 { return float64(b.pool.Len()) })
	if b.transport.Gateway() { // HTTP interactions tell of no join or removal
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: "twenty48_servers", Help: "Servers that the bot is in, on this process's shards."},
			func() float64 { return float64(b.presence.Servers()) })
	}
	return &metrics{
		inputs: with.NewCounterVec(prometheus.CounterOpts{
			Name: "twenty48_inputs_total", Help: "Commands, clicks and reactions, by route and result.",
		}, []string{"route", "result"}),
		moves:  with.NewCounter(prometheus.CounterOpts{Name: "twenty48_moves_total", Help: "Moves that changed a board."}),
		unsent: with.NewCounter(prometheus.CounterOpts{Name: "twenty48_unsent_total", Help: "Answers and edits that Discord did not take."}),
		duration: with.NewHistogram(prometheus.HistogramOpts{
			Name: "twenty48_input_seconds", Help: "From an interaction's arrival until it is stored, without the call to Discord.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 3, 9),
		}),
	}
}

func (m *metrics) count(route string, r result) {
	m.inputs.WithLabelValues(route, string(r)).Inc()
	m.inputsThisHour.Add(1)
	if r == failed || r == unavailable {
		m.failuresThisHour.Add(1)
	}
}

func (m *metrics) countMoves(n int) {
	m.moves.Add(float64(n))
	m.movesThisHour.Add(int64(n))
}

// logActivity writes one line for each hour in which anybody played, and for the unfinished hour when ctx ends.
func (m *metrics) logActivity(ctx context.Context, log *slog.Logger) {
	for hourly := time.Tick(time.Hour); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-hourly:
		}
		if inputs := m.inputsThisHour.Swap(0); inputs > 0 {
			log.Info("in the last hour", "inputs", inputs, "moves", m.movesThisHour.Swap(0), "failures", m.failuresThisHour.Swap(0))
		}
	}
}
