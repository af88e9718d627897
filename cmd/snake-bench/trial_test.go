package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/neighbour"
)

func TestATrialMissesExactlyTheTargetsThatItFails(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		change func(*trial)
		want   string
	}{
		{func(t *trial) { t.beside = 9 * ms }, ""},
		{func(t *trial) { t.alone, t.beside = 5*ms, 15*ms }, ""},
		{func(t *trial) { t.alone, t.beside = 5*ms, 16*ms }, "ticks"},
		{func(t *trial) { t.lost = errors.New("cut") }, "ticks"},
		{func(t *trial) { t.results.Slowest = 1001 * ms }, "results"},
		{func(t *trial) { t.results.Stored-- }, "results"},
		{func(t *trial) { t.results = neighbour.Results{} }, "results"},
		{func(t *trial) { t.peakBytes, t.newcomer = 512*mib, errors.New("full") }, "memory newcomer"},
		{func(t *trial) { t.hog.Got = nil }, "no load"},
	} {
		tried := trial{alone: ms, beside: ms, results: neighbour.Results{Ended: 3, Stored: 3}, hog: neighbour.Report{Got: map[string]int{"rooms": 1}}}
		c.change(&tried)
		if got := strings.Join(tried.misses(), " "); got != c.want {
			t.Errorf("%+v misses %q, want %q", tried, got, c.want)
		}
	}
}
