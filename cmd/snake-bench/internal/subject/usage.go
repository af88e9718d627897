package subject

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

const maxAnswerBytes = 64 << 20

// Usage is a process's state at one moment. What it does not report is NaN.
type Usage struct {
	At                                   time.Time
	CPUSeconds, ResidentBytes, HeapBytes float64
	Goroutines, Rooms                    float64
}

// CoreShare returns the share of one core that was used since an earlier moment.
func (u Usage) CoreShare(earlier Usage) float64 {
	return (u.CPUSeconds - earlier.CPUSeconds) / u.At.Sub(earlier.At).Seconds()
}

// Usage reads the server's metrics, if it has any.
func (s Server) Usage(ctx context.Context) (Usage, error) {
	if s.Metrics == "" {
		return usageOf(nil), nil
	}
	text, err := s.get(ctx, "/metrics", patience)
	if err != nil {
		return Usage{}, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(text))
	if err != nil {
		return Usage{}, fmt.Errorf("%s/metrics is not a page of Prometheus metrics: %w", s.Metrics, err)
	}
	return usageOf(families), nil
}

// OwnUsage returns this process's Usage.
func OwnUsage() Usage {
	gathered, _ := prometheus.DefaultGatherer.Gather() // what failed is left out
	families := map[string]*dto.MetricFamily{}
	for _, family := range gathered {
		families[family.GetName()] = family
	}
	return usageOf(families)
}

func usageOf(families map[string]*dto.MetricFamily) Usage {
	value := func(name string) float64 {
		metrics := families[name].GetMetric()
		if len(metrics) == 0 {
			return math.NaN()
		}
		return metrics[0].GetCounter().GetValue() + metrics[0].GetGauge().GetValue()
	}
	return Usage{
		At:         time.Now(),
		CPUSeconds: value("process_cpu_seconds_total"), ResidentBytes: value("process_resident_memory_bytes"),
		HeapBytes: value("go_memstats_heap_inuse_bytes"), Goroutines: value("go_goroutines"), Rooms: value("snake_rooms"),
	}
}

// ProfileCPU watches the server for a while, in whole seconds, and writes a pprof file.
func (s Server) ProfileCPU(ctx context.Context, duration time.Duration, file string) error {
	seconds := max(int(duration.Seconds()), 1)
	return s.save(ctx, fmt.Sprintf("/debug/pprof/profile?seconds=%d", seconds), duration+patience, file)
}

// ProfileHeap writes a pprof file of the server's live memory.
func (s Server) ProfileHeap(ctx context.Context, file string) error {
	return s.save(ctx, "/debug/pprof/heap?gc=1", patience, file)
}

func (s Server) save(ctx context.Context, path string, timeout time.Duration, file string) error {
	profile, err := s.get(ctx, path, timeout)
	if err != nil {
		return err
	}
	return os.WriteFile(file, profile, 0o666)
}

func (s Server) get(ctx context.Context, path string, timeout time.Duration) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.Metrics+path, nil)
	if err != nil {
		return nil, err
	}
	// Compressing the answer would cost the server a megabyte and some CPU.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := (&http.Client{Timeout: timeout}).Do(request)
	if err != nil {
		return nil, fmt.Errorf("reading the server's metrics: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s; is that the server's --metrics address?", request.URL, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
}
