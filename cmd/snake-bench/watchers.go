package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
	"snake.example/snake/protocol"
)

type watchersCommand struct {
	Watchers count `default:"2000" placeholder:"N" help:"Watchers of the room, beside its 8 players (${default})."`
	modeFlag
	windowFlags
}

func (c *watchersCommand) Run(ctx context.Context, b *bench) error {
	progress("%d watchers join one room, and watch for %v.", c.Watchers, c.Warmup.Duration+c.Window.Duration)
	return b.withSnake(ctx, func(server subject.Server) error {
		players, watchers := load.NewCrowd(server.URL, c.workload()), load.NewCrowd(server.URL, c.workload())
		empty, err := server.Usage(ctx)
		if err != nil {
			return err
		}
		rooms, err := startRooms(ctx, players, 1)
		if err != nil {
			return err
		}
		if err := addWatchers(ctx, watchers, rooms[0].Name, int(c.Watchers)); err != nil {
			return err
		}
		w, err := c.measure(ctx, "watchers", server, players, watchers)
		if err != nil {
			return err
		}
		printTable(os.Stdout, append(watchingRows(w, watchers, w.tallies[1], c.Watchers),
			[]string{"p99 jitter of the players, ms", figure(jitterMS(w.tallies[0]), 1)},
			[]string{"CPU per frame, µs", figure(w.microsPerFrame(), 2)},
			[]string{"Memory per watcher, KiB", figure((w.after.ResidentBytes-empty.ResidentBytes)/float64(c.Watchers)/kib, 1)},
		)...)
		return nil
	})
}

type arenaCommand struct {
	Bots     count  `default:"100" placeholder:"N" help:"Bots in the arena, at most 100 (${default})."`
	Level    string `default:"normal" enum:"easy,normal,hard" help:"The bots' level: easy, normal (the default) or hard."`
	Watchers count  `default:"1" placeholder:"N" help:"Watchers of the arena (${default})."`
	windowFlags
}

func (c *arenaCommand) Run(ctx context.Context, b *bench) error {
	progress("%d %s bots play for %v.", c.Bots, c.Level, c.Warmup.Duration+c.Window.Duration)
	return b.withSnake(ctx, func(server subject.Server) error {
		watchers := load.NewCrowd(server.URL, load.Workload{
			Mode: "arena", Tick: 100 * time.Millisecond, Options: protocol.Options{Bots: new(int(c.Bots)), BotLevel: c.Level},
		})
		if err := addWatchers(ctx, watchers, load.NewRoomName(), int(c.Watchers)); err != nil {
			return err
		}
		w, err := c.measure(ctx, "arena", server, watchers)
		if err == nil {
			printTable(os.Stdout, watchingRows(w, watchers, w.tallies[0], c.Watchers)...)
		}
		return err
	})
}

func addWatchers(ctx context.Context, crowd *load.Crowd, room string, count int) error {
	err := load.Ramp(ctx, count, joinInterval, func(ctx context.Context, _ int) error { return crowd.Watch(ctx, room) })
	if err != nil {
		return fmt.Errorf("after %d watchers: %w", crowd.Census().Joins, err)
	}
	return crowd.AwaitPlay(ctx)
}

func watchingRows(w window, crowd *load.Crowd, tally *load.Tally, watchers count) [][]string {
	watched := float64(watchers) * w.seconds()
	return [][]string{
		{"Watchers", strconv.Itoa(int(watchers))},
		{"Server's core", percent(w.coreShare(), 1)},
		{"Frames delivered", percent(float64(tally.Frames.Load())*crowd.Tick.Seconds()/watched, 0)},
		{"Payload per watcher, B/s", figure(float64(tally.Bytes.Load())/watched, 0)},
		{"p99 jitter of the watchers, ms", figure(jitterMS(tally), 1)},
	}
}
