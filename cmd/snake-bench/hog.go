package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/neighbour"
)

// hogCommand is how snake-bench runs a load in a process of its own, so that the
// races never wait behind its goroutines. It ends with its input, or at the limit.
type hogCommand struct {
	Load  string `arg:"" enum:"${loads}"`
	URL   string `arg:""`
	Limit span   `arg:""`
}

func (c *hogCommand) Run(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, c.Limit.Duration)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	report, err := neighbour.Hog(ctx, c.Load, c.URL)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(report)
}

// A hogProcess is a running hogCommand.
type hogProcess struct {
	command *exec.Cmd
	input   io.Closer
	output  bytes.Buffer
}

func startHog(ctx context.Context, load, server string, limit time.Duration) (*hogProcess, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	h := &hogProcess{command: exec.CommandContext(ctx, self, "hog", load, server, min(limit, maxSpan).String())}
	h.command.Stdout, h.command.Stderr = &h.output, os.Stderr
	if h.input, err = h.command.StdinPipe(); err != nil {
		return nil, err
	}
	return h, h.command.Start()
}

func (h *hogProcess) stop() (report neighbour.Report, err error) {
	h.input.Close()
	if err := h.command.Wait(); err != nil {
		return report, fmt.Errorf("the load failed: %w", err)
	}
	return report, json.Unmarshal(h.output.Bytes(), &report)
}
