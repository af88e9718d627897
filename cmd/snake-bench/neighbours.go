package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/neighbour"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

// A load goes on after the window until the races have a result to show, and
// a newcomer has had a try. These bound each of those waits.
const (
	roundPatience  = 30 * time.Second
	answerPatience = 5 * time.Second
)

type neighboursCommand struct {
	Loads   []string `default:"${loads}" enum:"${loads}" env:"-" placeholder:"NAME" help:"The loads to run, each on a new server (${default})."`
	Window  span     `default:"20s" placeholder:"TIME" help:"Measure the races for this long alone, and as long beside each load (${default})."`
	Profile string   `type:"path" placeholder:"DIR" help:"Write pprof files of the server under each load here."`
}

func (c *neighboursCommand) Run(ctx context.Context, b *bench) error {
	program, err := b.findServer()
	if err != nil {
		return err
	}
	progress("%d loads will take about %v.", len(c.Loads), time.Duration(2*len(c.Loads))*c.Window.Duration)
	var trials []trial
	var missed []string
	for _, name := range c.Loads {
		t := trial{load: name}
		err := withScratch(func(data string) error {
			// These are the limits that the manual gives for a machine of 512 MiB.
			server, err := b.startProgram(ctx, program, data, []string{"GOMEMLIMIT=350MiB"},
				"--max-rooms=1000", "--max-bots=2000", "--max-cells=2000000", "--max-watchers=1000")
			if err != nil {
				return err
			}
			defer finish(server)
			return c.try(ctx, server, &t)
		})
		if err != nil {
			return fmt.Errorf("running %s: %w", name, err)
		}
		t.printDetails(os.Stdout)
		if trials = append(trials, t); len(t.misses()) > 0 {
			missed = append(missed, name)
		}
	}
	printTrials(os.Stdout, trials)
	if len(missed) > 0 {
		return fmt.Errorf("a target was missed beside %s", strings.Join(missed, ", "))
	}
	return nil
}

func (c *neighboursCommand) try(ctx context.Context, server *subject.Process, t *trial) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	races, err := neighbour.StartRaces(ctx, server.URL)
	if err != nil {
		return err
	}
	began := time.Now()
	if err := load.Sleep(ctx, c.Window.Duration); err != nil {
		return err
	}
	if t.alone, err = races.Lateness(began); err != nil {
		return err
	}

	hog, err := startHog(ctx, t.load, server.URL, c.Window.Duration+roundPatience+3*answerPatience)
	if err != nil {
		return err
	}
	measured := c.measureBeside(ctx, server, races, t)
	if t.hog, err = hog.stop(); measured != nil {
		return measured
	}
	return err
}

func (c *neighboursCommand) measureBeside(ctx context.Context, server *subject.Process, races *neighbour.Races, t *trial) (err error) {
	began := time.Now()
	w, err := windowFlags{Window: c.Window, Profile: c.Profile}.measure(ctx, t.load, server.Server)
	if err != nil {
		return err
	}
	t.coreShare = w.coreShare()
	t.beside, t.lost = races.Lateness(began)

	await(ctx, roundPatience, func() bool { return races.Results(began, time.Now()).Ended > 0 })
	ended := time.Now()
	await(ctx, answerPatience, func() bool {
		t.results = races.Results(began, ended)
		return t.results.Stored == t.results.Ended
	})
	visit, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	t.newcomer = races.Newcomer(visit)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	t.peakBytes, err = server.PeakResidentBytes()
	return err
}

// await returns once done is true, or patience or the context has run out.
func await(ctx context.Context, patience time.Duration, done func() bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !done() {
		if load.Sleep(ctx, 20*time.Millisecond) != nil {
			return
		}
	}
}
