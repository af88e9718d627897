package server

import (
	"context"
	"sync"

	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/hub"
)

// chores obey the host's orders and delete old data, in the background.
type chores struct {
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func startChores(ctx context.Context, config *Config, kept *archive.Archive, rooms *hub.Registry) *chores {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	c := &chores{cancel: cancel}
	if !config.Ephemeral {
		c.running.Go(func() { rooms.KeepObeying(ctx) })
	}
	c.running.Go(func() { kept.KeepTidy(ctx, config.Keep) })
	return c
}

func (c *chores) stop() {
	c.cancel()
	c.running.Wait()
}
