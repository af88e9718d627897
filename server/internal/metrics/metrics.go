// Package metrics names what a server counts, and serves it to Prometheus
// along with Go's profiles.
package metrics

import (
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are the instruments of one server. They are safe for concurrent use.
type Metrics struct {
	Players, Watchers, Rooms, Connections             prometheus.Gauge
	FramesSent, BytesSent, FramesSkipped, StoreErrors prometheus.Counter
	TicksPostponed                                    prometheus.Counter
	// Refusals has one label, the refusal's code.
	Refusals *prometheus.CounterVec
	// TickLateness and StoreDelay observe seconds.
	TickLateness, StoreDelay prometheus.Histogram

	registry *prometheus.Registry
}

// New returns metrics with a registry of their own, so that several servers
// can share a process.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	registered := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return registered.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return registered.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	seconds := func(name, help string) prometheus.Histogram {
		// A quarter of a millisecond to eight seconds.
		buckets := prometheus.ExponentialBuckets(0.00025, 2, 16)
		return registered.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	return &Metrics{
		Players:        gauge("snake_players", "People with a seat."),
		Watchers:       gauge("snake_watchers", "People watching a room."),
		Rooms:          gauge("snake_rooms", "Rooms on this node."),
		Connections:    gauge("snake_connections", "Open game connections."),
		FramesSent:     counter("snake_frames_sent_total", "Frames and steps sent."),
		BytesSent:      counter("snake_sent_bytes_total", "Bytes of frames and steps sent."),
		FramesSkipped:  counter("snake_frames_skipped_total", "Frames left out for clients that had fallen behind."),
		TicksPostponed: counter("snake_ticks_postponed_total", "Ticks that waited because their room's owner was past their share of time."),
		StoreErrors:    counter("snake_store_errors_total", "Database operations that failed."),
		Refusals: registered.NewCounterVec(
			prometheus.CounterOpts{Name: "snake_refusals_total", Help: "Refusals, by error code."}, []string{"reason"}),
		TickLateness: seconds("snake_tick_lateness_seconds", "How long after its deadline a tick ran."),
		StoreDelay:   seconds("snake_store_delay_seconds", "How long a database operation took."),
		registry:     registry,
	}
}

// Handler serves /metrics and /debug/pprof/. It asks for no password, so it
// belongs on a listener that players can't reach.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.Handle("GET /{$}", http.RedirectHandler("metrics", http.StatusFound))
	// pprof.Cmdline is left out: the command line may hold secrets.
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
