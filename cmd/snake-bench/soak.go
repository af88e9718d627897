package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

// A soak's memory is read this many times, and its last two thirds are compared.
const soakSamples = 30

type soakCommand struct {
	Players  count `default:"2000" placeholder:"N" help:"Connections at any one time, in rooms of 8 (${default})."`
	Duration span  `default:"10m" placeholder:"TIME" help:"How long to go on (${default})."`
	Stay     span  `default:"1m" placeholder:"TIME" help:"How long a room lasts on average. Each of its players is replaced once in that time (${default})."`
	modeFlag
}

func (c *soakCommand) Run(ctx context.Context, b *bench) error {
	return b.withSnake(ctx, func(server subject.Server) error {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		crowd := load.NewCrowd(server.URL, c.workload())
		go func() {
			stop(load.Ramp(ctx, c.Players.rooms(), load.RoomSize*joinInterval, func(ctx context.Context, _ int) (err error) {
				for err == nil {
					err = c.liveOneRoom(ctx, crowd)
				}
				return err
			}))
		}()
		return c.report(ctx, server, crowd)
	})
}

func (c *soakCommand) liveOneRoom(ctx context.Context, crowd *load.Crowd) error {
	ctx, stopSteering := context.WithCancel(ctx)
	defer stopSteering()
	room, err := crowd.OpenRoom(ctx)
	if err != nil {
		return err
	}
	go room.Play(ctx)
	pause := func() error { return load.Sleep(ctx, rand.N(2*c.Stay.Duration/(load.RoomSize+1))) }
	for seat := range load.RoomSize {
		if err := pause(); err != nil {
			return err
		}
		if err := room.Replace(ctx, seat); err != nil {
			return err
		}
	}
	defer room.Abandon()
	return pause()
}

func (c *soakCommand) report(ctx context.Context, server subject.Server, crowd *load.Crowd) error {
	const row = "%8v %8v %8v %7v %11v %14v %10v %6v\n"
	fmt.Printf(row, "Time", "Players", "Joins", "Rooms", "Goroutines", "Resident, MiB", "Heap, MiB", "Core")
	first, err := server.Usage(ctx)
	if err != nil {
		return err
	}
	var resident []float64
	for last := first; len(resident) < soakSamples; {
		elapsed := c.Duration.Duration * time.Duration(len(resident)+1) / soakSamples
		if err := load.Sleep(ctx, time.Until(first.At.Add(elapsed))); err != nil {
			return err
		}
		now, err := server.Usage(ctx)
		if err != nil {
			return err
		}
		census := crowd.Census()
		fmt.Printf(row, elapsed.Round(100*time.Millisecond), census.Connected, census.Joins, figure(now.Rooms, 0), figure(now.Goroutines, 0),
			figure(now.ResidentBytes/mib, 1), figure(now.HeapBytes/mib, 1), percent(now.CoreShare(last), 0))
		resident, last = append(resident, now.ResidentBytes/mib), now
	}
	middle, end := median(resident[soakSamples/3:2*soakSamples/3]), median(resident[2*soakSamples/3:])
	fmt.Printf("\nMedian resident memory: %s MiB in the middle third, and %s MiB in the last (%s×).\n",
		figure(middle, 1), figure(end, 1), figure(end/middle, 2))
	warnOfLosses(crowd)
	return nil
}
