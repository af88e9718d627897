package main

import (
	"context"
	"os"
	"strconv"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

type idleCommand struct {
	Players count `default:"400" placeholder:"N" help:"Connections that wait in lobbies, once the empty server has been measured (${default})."`
	windowFlags
}

func (c *idleCommand) Run(ctx context.Context, b *bench) error {
	return b.withSnake(ctx, func(server subject.Server) error {
		crowd := load.NewCrowd(server.URL, modeFlag{Mode: "race"}.workload())
		rows := [][]string{{"Players in lobbies", "CPU, ms", "Core", "Resident, MiB"}}
		for _, rooms := range []int{0, c.Players.rooms()} {
			players := strconv.Itoa(rooms * load.RoomSize)
			progress("%s players wait for %v.", players, c.Warmup.Duration+c.Window.Duration)
			err := load.Ramp(ctx, rooms, load.RoomSize*joinInterval, func(ctx context.Context, _ int) error {
				_, err := crowd.OpenRoom(ctx)
				return err
			})
			if err != nil {
				return err
			}
			w, err := c.measure(ctx, "idle-"+players, server, crowd)
			if err != nil {
				return err
			}
			rows = append(rows, []string{players, figure((w.after.CPUSeconds-w.before.CPUSeconds)*1000, 0),
				percent(w.coreShare(), 2), figure(w.after.ResidentBytes/mib, 1)})
		}
		printTable(os.Stdout, rows...)
		return nil
	})
}
