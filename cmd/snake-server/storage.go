package main

import (
	"context"
	"fmt"

	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/server"
)

type backupCommand struct {
	File string `arg:"" type:"path" help:"The file to write. It must not exist yet."`
}

func (b *backupCommand) Run(ctx context.Context, c *commandLine) error {
	if err := server.Backup(ctx, c.Data, c.Database, b.File); err != nil {
		return err
	}
	fmt.Printf("Backed up %s to %s.\n", c.Data, b.File)
	return nil
}

type moveCommand struct{}

func (moveCommand) Run(ctx context.Context, c *commandLine) error {
	if c.Database == "" {
		return cli.Usagef("move needs --database postgres://… to copy into")
	}
	if err := server.Move(ctx, c.Data, c.Database); err != nil {
		return err
	}
	fmt.Printf("Copied %s into PostgreSQL. From now on, start the server with the same --database.\n", c.Data)
	return nil
}
