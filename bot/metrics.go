package bot

import (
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
}

func newMetrics(registerer prometheus.Registerer, b *bot) *metrics {
	with := promauto.With(registerer)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "twenty48_lanes", Help: "Players with an input being handled."},
		func() float64 { return float64(b.lanes.Len()) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "twenty48_slow_jobs", Help: "Hints, reviews, pictures and exports running or waiting."},
		func() float64 { return float64(b.pool.Len()) })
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

func (m *metrics) count(route string, r result) { m.inputs.WithLabelValues(route, string(r)).Inc() }
