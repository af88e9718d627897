package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

const (
	kib = 1 << 10
	mib = 1 << 20
)

// Below this share of the frames due, a run measured a queue and not a server.
const keptUp = 0.97

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// figure shows what could not be measured as a dash.
func figure(value float64, decimals int) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return "-"
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func percent(share float64, decimals int) string {
	if math.IsNaN(share) {
		return "-"
	}
	return figure(100*share, decimals) + "%"
}

func printTable(out io.Writer, rows ...[]string) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// medianRun takes the median of each figure by itself.
func medianRun(runs []run) run {
	of := func(field func(run) float64) float64 {
		var values []float64
		for _, r := range runs {
			values = append(values, field(r))
		}
		return median(values)
	}
	return run{
		microsPerFrame:   of(func(r run) float64 { return r.microsPerFrame }),
		kibPerConnection: of(func(r run) float64 { return r.kibPerConnection }),
		bytesPerFrame:    of(func(r run) float64 { return r.bytesPerFrame }),
		jitterMS:         of(func(r run) float64 { return r.jitterMS }),
		delivered:        of(func(r run) float64 { return r.delivered }),
		coreShare:        of(func(r run) float64 { return r.coreShare }),
		loadShare:        of(func(r run) float64 { return r.loadShare }),
	}
}

func (r run) String() string {
	return fmt.Sprintf("%s µs a frame, %s KiB each, p99 jitter %s ms, %s delivered",
		figure(r.microsPerFrame, 2), figure(r.kibPerConnection, 1), figure(r.jitterMS, 1), percent(r.delivered, 0))
}

// A line is one server at one size.
type line struct {
	server  string
	players int
	run
}

// printLines gives ratios to the floor at the same size, where it was run.
func printLines(out io.Writer, lines []line) {
	rows := [][]string{
		{"", "", "CPU per", "", "Memory,", "Payload,", "p99 jitter,", "", "Frames", "Server's", "Load's"},
		{"Server", "Players", "frame, µs", "÷ floor", "KiB each", "B", "ms", "÷ floor", "delivered", "core", "core"},
	}
	saturated := false
	for _, l := range lines {
		var floor run
		if i := slices.IndexFunc(lines, func(other line) bool { return other.server == "floor" && other.players == l.players }); i >= 0 {
			floor = lines[i].run
		}
		delivered := percent(l.delivered, 0)
		if l.delivered < keptUp {
			delivered, saturated = delivered+" *", true
		}
		rows = append(rows, []string{
			l.server, strconv.Itoa(l.players), figure(l.microsPerFrame, 2), figure(l.microsPerFrame/floor.microsPerFrame, 2),
			figure(l.kibPerConnection, 1), figure(l.bytesPerFrame, 1), figure(l.jitterMS, 1), figure(l.jitterMS/floor.jitterMS, 2),
			delivered, percent(l.coreShare, 0), percent(l.loadShare, 0),
		})
	}
	printTable(out, rows...)
	if saturated {
		fmt.Fprintln(out, "\n* Saturated: the server or the load could not keep up. The last two columns say which.")
	}
}

// printAgainstOther divides snake-server's costs by the other build's, where both were run.
func printAgainstOther(out io.Writer, lines []line) {
	for _, l := range lines {
		i := slices.IndexFunc(lines, func(other line) bool { return other.server == "other" && other.players == l.players })
		if l.server == "snake" && i >= 0 {
			other := lines[i]
			fmt.Fprintf(out, "\nsnake ÷ other at %d players: CPU per frame %s, memory %s, payload %s.\n", l.players,
				figure(l.microsPerFrame/other.microsPerFrame, 3), figure(l.kibPerConnection/other.kibPerConnection, 3), figure(l.bytesPerFrame/other.bytesPerFrame, 3))
		}
	}
}
