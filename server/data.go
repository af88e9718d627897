package server

import (
	"context"

	"snake.example/snake/engine"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/store"
)

func openArchive(ctx context.Context, config *Config, maps []engine.Map, counts *metrics.Metrics) (*archive.Archive, error) {
	return archive.Open(ctx, archive.Config{
		DataDir: config.DataDir, DatabaseURL: config.DatabaseURL, Ephemeral: config.Ephemeral,
		Limits: store.Limits{ReplayBytes: config.ReplayBytes, Games: maxStoredGames},
		Maps:   maps, Metrics: counts, Log: config.Logger,
	})
}
