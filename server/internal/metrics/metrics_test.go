package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func get(m *Metrics, path string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	m.Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	return answer
}

func TestEachServerCountsForItself(t *testing.T) {
	busy, idle := New(), New()
	busy.Players.Add(3)
	busy.Refusals.WithLabelValues("room_full").Inc()
	busy.TickLateness.Observe(0.003)

	page := get(busy, "/metrics").Body.String()
	for _, want := range []string{
		"snake_players 3\n",
		`snake_refusals_total{reason="room_full"} 1`,
		`snake_tick_lateness_seconds_bucket{le="0.002"} 0`,
		`snake_tick_lateness_seconds_bucket{le="0.004"} 1`,
		"go_goroutines ",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("/metrics lacks %q", want)
		}
	}
	if !strings.Contains(get(idle, "/metrics").Body.String(), "snake_players 0\n") {
		t.Error("one server's players were counted on another")
	}
}

func TestProfilesAreServedButNotTheCommandLine(t *testing.T) {
	for path, want := range map[string]int{"/debug/pprof/heap": http.StatusOK, "/debug/pprof/cmdline": http.StatusNotFound} {
		if got := get(New(), path).Code; got != want {
			t.Errorf("GET %s: status %d, want %d", path, got, want)
		}
	}
}
