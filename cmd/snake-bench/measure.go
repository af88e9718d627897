package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

// windowFlags say when a server under load is measured.
type windowFlags struct {
	Warmup  span   `default:"2s" placeholder:"TIME" help:"Play for this long before measuring (${default})."`
	Window  span   `default:"8s" placeholder:"TIME" help:"Measure for this long (${default})."`
	Profile string `type:"path" placeholder:"DIR" help:"Write pprof files of the server here: CPU during the window, and the heap after it. Profiling costs a little CPU and memory."`
}

// A window is what happened while a server was measured.
type window struct {
	before, after subject.Usage
	loadShare     float64       // of a core, used by this process
	tallies       []*load.Tally // one for each crowd
}

func (w window) seconds() float64   { return w.after.At.Sub(w.before.At).Seconds() }
func (w window) coreShare() float64 { return w.after.CoreShare(w.before) }

func (w window) microsPerFrame() float64 {
	var frames int64
	for _, tally := range w.tallies {
		frames += tally.Frames.Load()
	}
	return (w.after.CPUSeconds - w.before.CPUSeconds) * 1e6 / float64(frames)
}

// measure waits out the warm-up and then the window. Profiles are named after name.
func (f windowFlags) measure(ctx context.Context, name string, server subject.Server, crowds ...*load.Crowd) (w window, err error) {
	if err := load.Sleep(ctx, f.Warmup.Duration); err != nil {
		return w, err
	}
	loadBefore := subject.OwnUsage()
	if w.before, err = server.Usage(ctx); err != nil {
		return w, err
	}
	for _, crowd := range crowds {
		crowd.NewTally()
	}
	profiled := make(chan error, 1)
	go func() { profiled <- f.profileCPU(ctx, name, server) }()
	if err := load.Sleep(ctx, f.Window.Duration); err != nil {
		return w, err
	}
	if w.after, err = server.Usage(ctx); err != nil {
		return w, err
	}
	for _, crowd := range crowds {
		w.tallies = append(w.tallies, crowd.NewTally())
		warnOfLosses(crowd)
	}
	w.loadShare = subject.OwnUsage().CoreShare(loadBefore)
	return w, errors.Join(<-profiled, f.profileHeap(ctx, name, server))
}

func (f windowFlags) profileCPU(ctx context.Context, name string, server subject.Server) error {
	if f.Profile == "" {
		return nil
	}
	if err := os.MkdirAll(f.Profile, 0o777); err != nil {
		return err
	}
	return server.ProfileCPU(ctx, f.Window.Duration, filepath.Join(f.Profile, name+".cpu.pprof"))
}

func (f windowFlags) profileHeap(ctx context.Context, name string, server subject.Server) error {
	if f.Profile == "" {
		return nil
	}
	return server.ProfileHeap(ctx, filepath.Join(f.Profile, name+".heap.pprof"))
}

func warnOfLosses(crowd *load.Crowd) {
	if census := crowd.Census(); census.Lost > 0 {
		fmt.Printf("The server ended %d of %d connections; the last with: %v\n", census.Lost, census.Joins, census.LastLoss)
	}
}

// A run is the figures of one server under one load of players.
type run struct {
	microsPerFrame, kibPerConnection, bytesPerFrame, jitterMS float64
	// delivered is the share of the frames due that arrived.
	delivered, coreShare, loadShare float64
}

// play fills a server with rooms, measures it, and leaves.
func (f windowFlags) play(ctx context.Context, name string, server subject.Server, workload load.Workload, rooms int) (run, error) {
	empty, err := server.Usage(ctx)
	if err != nil {
		return run{}, err
	}
	crowd := load.NewCrowd(server.URL, workload)
	defer crowd.Leave()
	ctx, stopSteering := context.WithCancel(ctx)
	defer stopSteering()
	if _, err := startRooms(ctx, crowd, rooms); err != nil {
		return run{}, err
	}
	w, err := f.measure(ctx, name, server, crowd)
	if err != nil {
		return run{}, err
	}
	tally, connections := w.tallies[0], float64(rooms*load.RoomSize)
	frames := float64(tally.Frames.Load())
	return run{
		microsPerFrame:   w.microsPerFrame(),
		kibPerConnection: (w.after.ResidentBytes - empty.ResidentBytes) / connections / kib,
		bytesPerFrame:    float64(tally.Bytes.Load()) / frames,
		jitterMS:         jitterMS(tally),
		delivered:        frames / (connections * w.seconds() / workload.Tick.Seconds()),
		coreShare:        w.coreShare(),
		loadShare:        w.loadShare,
	}, nil
}

func jitterMS(tally *load.Tally) float64 { return tally.Jitter(0.99).Seconds() * 1000 }
