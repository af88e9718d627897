package e2e

import (
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// The figures are not judged here, only that every command arrives at some.
func TestEveryBenchCommandReportsAndEnds(t *testing.T) {
	t.Parallel()
	const window = " --warmup=100ms --window=500ms"
	for command, report := range map[string]string{
		"compare --players=16 --runs=1 --tick=50" + window:    `(?s)floor +16 +\d.*snake +16 +\d.*hub +16 +\d`,
		"watchers --watchers=20" + window:                     `Payload per watcher, B/s +[1-9]`,
		"arena --bots=10" + window:                            `Payload per watcher, B/s +[1-9]`,
		"idle --players=8" + window:                           `(?m)^ *8 +\d`,
		"soak --players=16 --duration=2s --stay=500ms":        `Median resident memory: [1-9]`,
		"restart --players=16 --warmup=100ms":                 `All 16 players got their own seat back`,
		"restart --players=16 --warmup=2s --mode=race --kill": `All 16 players got their own seat back`,
	} {
		t.Run(command, func(t *testing.T) {
			args := append(strings.Fields(command), "--no-pin", "--server", binary(t, "snake-server"))
			if got := mustSucceed(t, runCommand(t, nil, "snake-bench", args...)); !regexp.MustCompile(report).MatchString(got) {
				t.Errorf("want %s in:\n%s", report, got)
			}
		})
	}
}

func TestBenchComparesTwoBuilds(t *testing.T) {
	t.Parallel()
	server := binary(t, "snake-server")
	got := mustSucceed(t, runCommand(t, nil, "snake-bench", "--subjects=snake", "--players=8", "--runs=1", "--tick=50",
		"--warmup=100ms", "--window=500ms", "--no-pin", "--server", server, "--against", server))
	if !regexp.MustCompile(`(?s)other +8 .*snake ÷ other at 8 players: .* payload \d`).MatchString(got) {
		t.Errorf("the report is:\n%s", got)
	}
}

// A busy machine may miss any target, so only the exit code's agreement with the report is judged.
func TestBenchRunsALoadBesideRacesAndFailsOnAMiss(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has a second loopback address and a process's peak memory")
	}
	t.Parallel()
	got := runCommand(t, nil, "snake-bench", "neighbours", "--loads=idle", "--window=500ms", "--no-pin", "--server", binary(t, "snake-server"))
	row := regexp.MustCompile(`(?ms)got +[1-9]\d* race rooms.*^idle +[\d.]+ +[\d.]+ +\d+ of [1-9]\d* +[\d.]+ +[1-9]\d* +\d+% +(\w+)`).FindStringSubmatch(got.Stdout)
	if row == nil || (row[1] == "nothing") != (got.Code == 0) {
		t.Errorf("got %+v", got)
	}
}

func TestBenchSizesAHostsOwnServer(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--max-per-address", "20")
	got := mustSucceed(t, runCommand(t, nil, "snake-bench", "size", s.Address, "--players=8", "--warmup=100ms", "--window=500ms"))
	if !regexp.MustCompile(`yours +8 `).MatchString(got) {
		t.Errorf("the report is:\n%s", got)
	}
	refused := runCommand(t, nil, "snake-bench", "size", s.Address, "--players=32")
	if refused.Code != 1 || !strings.Contains(refused.Stderr, "--max-per-address 0") {
		t.Errorf("past the server's limit: %+v", refused)
	}
}
