package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/neighbour"
)

// What a race may suffer beside any load.
const (
	latenessFactor   = 3
	harmlessLateness = 10 * time.Millisecond
	maxResultWait    = time.Second
	maxPeakBytes     = 512 * mib
)

// A trial is how the races and the server fared beside one load.
type trial struct {
	load string
	hog  neighbour.Report
	// alone and beside are the races' p99 tick lateness.
	alone, beside        time.Duration
	results              neighbour.Results
	lost, newcomer       error
	peakBytes, coreShare float64
}

func (t trial) misses() (targets []string) {
	if t.lost != nil || t.beside >= harmlessLateness && t.beside > latenessFactor*t.alone {
		targets = append(targets, "ticks")
	}
	if r := t.results; r.Ended == 0 || r.Stored < r.Ended || r.Slowest > maxResultWait {
		targets = append(targets, "results")
	}
	if t.peakBytes >= maxPeakBytes {
		targets = append(targets, "memory")
	}
	if t.newcomer != nil {
		targets = append(targets, "newcomer")
	}
	if len(t.hog.Got) == 0 { // the trial shows nothing
		targets = append(targets, "no load")
	}
	return targets
}

func (t trial) printDetails(out io.Writer) {
	fmt.Fprintf(out, "%s\n", t.load)
	for _, what := range slices.Sorted(maps.Keys(t.hog.Got)) {
		fmt.Fprintf(out, "  got     %7d %s\n", t.hog.Got[what], what)
	}
	for _, refusal := range slices.Sorted(maps.Keys(t.hog.Refusals)) {
		fmt.Fprintf(out, "  refused %7d × %s\n", t.hog.Refusals[refusal], refusal)
	}
	if t.lost != nil {
		fmt.Fprintf(out, "  Beside it, %v\n", t.lost)
	}
	if t.newcomer != nil {
		fmt.Fprintf(out, "  A newcomer could not make a race and save it: %v\n", t.newcomer)
	}
}

func printTrials(out io.Writer, trials []trial) {
	ms := func(d time.Duration) string { return figure(d.Seconds()*1000, 1) }
	rows := [][]string{
		{"", "p99 lateness,", "Beside", "Results", "Slowest,", "Peak memory,", "Server's", ""},
		{"Load", "alone, ms", "it, ms", "stored", "ms", "MiB", "core", "Missed"},
	}
	for _, t := range trials {
		rows = append(rows, []string{
			t.load, ms(t.alone), ms(t.beside), fmt.Sprintf("%d of %d", t.results.Stored, t.results.Ended), ms(t.results.Slowest),
			figure(t.peakBytes/mib, 0), percent(t.coreShare, 0), cmp.Or(strings.Join(t.misses(), ", "), "nothing"),
		})
	}
	fmt.Fprintln(out)
	printTable(out, rows...)
	fmt.Fprintf(out, "\nTargets: lateness within %d times its figure alone or under %v, every result within %v, memory under %d MiB, and room for a newcomer.\n",
		latenessFactor, harmlessLateness, maxResultWait, maxPeakBytes/mib)
}
