package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

type compareCommand struct {
	Players  []count  `default:"4000" placeholder:"N" help:"Connections, in rooms of 8; give several sizes as 800,8000 (${default})."`
	Subjects []string `default:"floor,snake,hub" enum:"floor,snake,hub" placeholder:"NAME" help:"The servers to run (${default})."`
	Runs     count    `default:"5" placeholder:"N" help:"Alternating runs of each, whose medians are shown (${default})."`
	Against  string   `type:"existingfile" env:"-" placeholder:"FILE" help:"Another build of snake-server to run in turn, such as the last release. It is shown as \"other\"."`
	modeFlag
	windowFlags
}

func (c *compareCommand) Run(ctx context.Context, b *bench) error {
	if c.Against != "" {
		c.Subjects = append(c.Subjects, "other")
	}
	var lines []line
	var estimate time.Duration
	for _, players := range c.Players {
		for _, name := range c.Subjects {
			lines = append(lines, line{server: name, players: players.rooms() * load.RoomSize})
			estimate += time.Duration(c.Runs) * (time.Duration(players)*joinInterval + c.Warmup.Duration + c.Window.Duration + time.Second)
		}
	}
	total := int(c.Runs) * len(lines)
	progress("%d runs will take about %v.", total, estimate.Round(time.Second))
	// Alternating spreads the machine's moods over all servers alike.
	runs := make([][]run, len(lines))
	for n := range total {
		i := n % len(lines)
		r, err := c.runOnce(ctx, b, lines[i], len(runs[i])+1)
		if err != nil {
			return fmt.Errorf("running %s: %w", lines[i].server, err)
		}
		progress("%d/%d  %-5s %d players: %v", n+1, total, lines[i].server, lines[i].players, r)
		runs[i] = append(runs[i], r)
	}
	for i := range lines {
		lines[i].run = medianRun(runs[i])
	}
	fmt.Printf("Rooms of %d in %s mode, %v a tick. Medians of %d × %v.\n\n", load.RoomSize, c.Mode, c.workload().Tick, c.Runs, c.Window)
	printLines(os.Stdout, lines)
	printAgainstOther(os.Stdout, lines)
	return nil
}

func (c *compareCommand) runOnce(ctx context.Context, b *bench, l line, number int) (r run, err error) {
	workload := c.workload()
	play := func(server subject.Server) (err error) {
		r, err = c.play(ctx, fmt.Sprintf("%s-%d-%d", l.server, l.players, number), server, workload, l.players/load.RoomSize)
		return err
	}
	switch l.server {
	case "snake":
		err = b.withSnake(ctx, play)
	case "other":
		err = b.withProgram(ctx, c.Against, play)
	default:
		err = b.withBaseline(ctx, l.server, workload.Tick, play)
	}
	return r, err
}
