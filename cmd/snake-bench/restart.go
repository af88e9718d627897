package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

type restartCommand struct {
	Players count `default:"4000" placeholder:"N" help:"Connections, in rooms of 8 (${default})."`
	Warmup  span  `default:"6s" placeholder:"TIME" help:"Play for this long before the restart (${default})."`
	Kill    bool  `help:"Kill the server instead of asking it to stop."`
	modeFlag
}

func (c *restartCommand) Run(ctx context.Context, b *bench) error {
	return withScratch(func(data string) error {
		progress("%d players join, and play for %v.", c.Players.rooms()*load.RoomSize, c.Warmup)
		old, err := b.startSnake(ctx, data)
		if err != nil {
			return err
		}
		defer finish(old)
		crowd := load.NewCrowd(old.URL, c.workload())
		rooms, err := startRooms(ctx, crowd, c.Players.rooms())
		if err != nil {
			return err
		}
		if err := load.Sleep(ctx, c.Warmup.Duration); err != nil {
			return err
		}

		progress("The server restarts.")
		stopping := time.Now()
		if c.Kill {
			old.Kill()
		} else if err := old.Stop(); err != nil {
			return err
		}
		starting := time.Now()
		fresh, err := b.startSnake(ctx, data)
		if err != nil {
			return err
		}
		defer finish(fresh)
		printTable(os.Stdout, []string{"Stopping took", seconds(starting.Sub(stopping))}, []string{"Starting took", seconds(time.Since(starting))})
		crowd.MoveTo(fresh.URL)
		return reconnect(ctx, fresh.Server, crowd, rooms)
	})
}

// reconnect sends everyone at once, which real clients avoid by waiting at random.
func reconnect(ctx context.Context, server subject.Server, crowd *load.Crowd, rooms []*load.Room) error {
	var mu sync.Mutex
	var waits []time.Duration
	var retries int
	var failure error
	players, began := len(rooms)*load.RoomSize, time.Now()
	err := load.Ramp(ctx, players, 0, func(ctx context.Context, i int) error {
		retried, err := rooms[i/load.RoomSize].Resume(ctx, i%load.RoomSize)
		mu.Lock()
		defer mu.Unlock()
		if retries += retried; err != nil {
			failure = err
		} else {
			waits = append(waits, time.Since(began))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("only %d of %d players got their seat back: %w", len(waits), players, failure)
	}
	if err := crowd.AwaitPlay(ctx); err != nil {
		return err
	}
	playing := time.Since(began)
	usage, err := server.Usage(ctx)
	if err != nil {
		return err
	}
	slices.Sort(waits)
	fmt.Printf("\nAll %d players got their own seat back. From when the server listened again:\n\n", players)
	printTable(os.Stdout,
		[]string{"Half were seated after", seconds(waits[players/2])},
		[]string{"The last was seated after", seconds(waits[players-1])},
		[]string{"Every room played after", seconds(playing)},
		[]string{"Attempts that had to be repeated", strconv.Itoa(retries)},
		[]string{"Server's CPU since it started", figure(usage.CPUSeconds, 2) + " s"},
		[]string{"Server's resident memory", figure(usage.ResidentBytes/mib, 1) + " MiB"},
	)
	return nil
}

func seconds(d time.Duration) string { return figure(d.Seconds(), 2) + " s" }
