package server

import (
	"context"
	"errors"

	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/cluster"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/store"
)

// Anyone who sees one hop can try secrets against it at leisure.
const soundSecretBytes = 16

// nodeAddress checks the cluster's settings, and returns "" if there are none.
func (c *Config) nodeAddress() (string, error) {
	switch {
	case c.Advertise == "" && c.ClusterSecret == "":
		return "", nil
	case c.Advertise == "" || c.ClusterSecret == "":
		return "", errors.New("one of several nodes needs both an address to advertise and the cluster's secret")
	case !store.IsPostgres(c.DatabaseURL):
		return "", errors.New("several nodes need PostgreSQL: give the database as postgres://USER:PASSWORD@HOST/NAME")
	case c.Ephemeral:
		return "", errors.New("an ephemeral server keeps no rooms, so it can't be one of several nodes")
	case len(c.ClusterSecret) < soundSecretBytes:
		c.Logger.Warn("the cluster's secret is short enough to guess", "recommended_characters", soundSecretBytes)
	}
	return cluster.ParseAddress(c.Advertise)
}

// takeRooms brings back the rooms of the last run. On PostgreSQL even a lone
// server takes out a lease for them, since nothing keeps a second one away.
// Elsewhere there is no node.
func takeRooms(ctx context.Context, config *Config, address string, kept *archive.Archive, rooms *hub.Registry) (*cluster.Node, error) {
	if !kept.KeepsRooms() {
		return nil, nil
	}
	if !store.IsPostgres(config.DatabaseURL) {
		kept.AdoptRooms(ctx, rooms.Adopt)
		return nil, nil
	}
	db, err := kept.Store(ctx)
	if err != nil {
		return nil, err
	}
	return cluster.Join(ctx, cluster.Config{
		Store: db, Archive: kept, Registry: rooms, Address: address, Secret: config.ClusterSecret, Log: config.Logger,
	})
}
