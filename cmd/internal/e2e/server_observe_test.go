package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestSecretsReachNeitherLogNorMetricsAndAreStoredHashed(t *testing.T) {
	t.Parallel()
	metrics := siteAt(t, "http://"+freeAddress(t))
	s := startServer(t, "--log-level", "debug", "--log-format", "json", "--metrics", strings.TrimPrefix(metrics.URL, "http://"))
	p := startRound(s.site, "den", soloPond, `,"private":true`)
	id, _ := pauseAndSave(p)
	finished := crashSolo(s.site, "lair", `"name":"x\n{\"level\":\"ERROR\"}","token":"`+bobsToken+`"`, `,"private":true`)
	s.As(adasToken).Get("/api/v1/saves/" + id)
	s.Get("/r/" + p.Room)
	expectRefusal(t, s.site, p.Room, `"name":"eve","resume":"x`+p.Resume+`"`, protocol.CodeUnknownResume)
	published := metrics.Get("/metrics").Body
	expectStatus(t, metrics.Get("/debug/pprof/cmdline"), http.StatusNotFound) // which may hold a password
	var log string
	for range 2 {
		resumeSeat(s.site, p)
		s.Stop()
		log += s.stderr.String()
		published += s.Output()
		s.Start()
	}

	mustContain(t, log, `"room":"den`, `"msg":"round finished"`)
	for line := range strings.Lines(log) {
		expectShape(t, []byte(line), `{"time":"","level":"","msg":""}`)
	}
	seatSecret, _, _ := strings.Cut(p.Resume, "@")
	credentials := []string{adasToken, bobsToken, seatSecret}
	for _, secret := range append(credentials, p.Room[len(p.Room)-16:], finished.Room[len(finished.Room)-16:], finished.Frame.Replay) {
		if strings.Contains(published, secret) {
			t.Errorf("%s is in the log or the metrics", secret)
		}
	}
	s.Stop()
	stored, err := os.ReadFile(filepath.Join(s.Data, "snake.db"))
	if err != nil || !strings.Contains(string(stored), id) {
		t.Fatalf("the database does not hold the save (%v)", err)
	}
	for _, secret := range credentials {
		if strings.Contains(string(stored), secret) {
			t.Errorf("%s is in the database", secret)
		}
	}
}

func TestMetricsFollowWhatHappens(t *testing.T) {
	t.Parallel()
	address := freeAddress(t)
	s, metrics := startServer(t, "--metrics", address), siteAt(t, "http://"+address)
	mustContain(t, s.Stdout(), metrics.URL+"/metrics")
	ada, eve := startRound(s.site, "otter", soloPond, ""), s.Join("otter", `"name":"eve","watch":true`)
	awaitTicks(ada, 3)
	pauseAndSave(ada)
	expectRefusal(t, s.site, "", `"name":"bob","mode":"chess"`, protocol.CodeUnknownMode)
	awaitValues := func(want map[string]float64) {
		for series, value := range want {
			eventually(t, series, func() bool { return metricValue(metrics, series) == value })
		}
	}
	awaitValues(map[string]float64{
		"snake_players": 1, "snake_watchers": 1, "snake_rooms": 1, "snake_connections": 2, `snake_refusals_total{reason="unknown_mode"}`: 1,
	})
	for _, series := range []string{"snake_frames_sent_total", "snake_sent_bytes_total", "snake_tick_lateness_seconds_count", "snake_store_delay_seconds_count"} {
		eventually(t, series+" to count", func() bool { return metricValue(metrics, series) > 0 })
	}
	ada.Send(`{"type":"leave"}`)
	eve.Cut()
	awaitValues(map[string]float64{"snake_players": 0, "snake_watchers": 0, "snake_rooms": 0, "snake_connections": 0})
	expectStatus(t, metrics.Get("/debug/pprof/goroutine?debug=1"), http.StatusOK, "goroutine profile")
	expectStatus(t, metrics.Get("/ws"), http.StatusNotFound)
}
