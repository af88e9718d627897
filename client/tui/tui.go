// Package tui is the terminal client: every screen from the welcome to the
// results, on the process's own terminal or on one that is handed to it.
package tui

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/screen"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// Config says who plays, where, and on which terminal. With the functions and
// SettingsFile left out, the client reaches no server but Server and no file,
// as a visitor over SSH must not.
type Config struct {
	// Server is where everything is played. One with no Address is shown as
	// this computer, and nobody is waited for in its lobbies.
	Server client.Server
	// Solo takes its place for solo games, and Nearby for races and rooms. They
	// are called from any goroutine, whenever a server is needed.
	Solo, Nearby func(ctx context.Context) (client.Server, error)
	// Connect gives the way to an address that the player has typed.
	Connect func(address client.Address) client.Server
	// Host opens a server to this network, which Nearby must give from then on.
	Host func(ctx context.Context) (protocol.Invitation, error)

	// Name and Language (one of Languages) take the place of the settings'.
	// With no name in either, the player is the environment's USER.
	Name, Language string
	// SettingsFile keeps the settings; without one they last until Run returns.
	SettingsFile string
	// Version is shown under About.
	Version string

	// Room, Mode or Watch skips the menus. Mode alone starts a private game.
	Room, Mode string
	Speed      protocol.Speed
	Watch      bool

	// Tty is the terminal, and Env its environment (TERM, LANG, NO_COLOR and
	// so on) as NAME=VALUE. With no Tty, both are the process's own.
	Tty tcell.Tty
	Env []string
	// Output, if set, gets a few lines once the terminal is restored: that a
	// game was saved, or what is wrong in the settings file.
	Output io.Writer
}

// Run plays until the player quits, the terminal hangs up or ctx ends, none of
// which is an error, and saves a solo game that is then running. However it
// ends, the terminal is restored; a panic in the screens becomes its error.
func Run(ctx context.Context, config Config) error {
	term, err := config.terminal()
	if err != nil {
		return err
	}
	farewell, err := screen.Run(ctx, config.screens(), term)
	for _, line := range farewell {
		fmt.Fprintln(cmp.Or(config.Output, io.Discard), line)
	}
	return err
}

// Replay shows a recording until the player leaves it. Of config it uses the
// language, the settings and the terminal.
func Replay(ctx context.Context, config Config, recording *replay.Replay) error {
	term, err := config.terminal()
	if err != nil {
		return err
	}
	return screen.Replay(ctx, config.screens(), term, recording)
}

func (c Config) terminal() (*terminal.Terminal, error) {
	if c.Tty == nil {
		return terminal.OpenOwn()
	}
	return terminal.Open(c.Tty, c.Env)
}

func (c Config) screens() screen.Config {
	orServer := func(find screen.Finder) screen.Finder {
		if find != nil {
			return find
		}
		return func(context.Context) (client.Server, error) { return c.Server, nil }
	}
	return screen.Config{
		Solo: orServer(c.Solo), Nearby: orServer(c.Nearby), Connect: c.Connect, Host: c.Host,
		Name: c.Name, Language: c.Language, SettingsFile: c.SettingsFile, Version: c.Version,
		Room: c.Room, Mode: c.Mode, Speed: c.Speed, Watch: c.Watch,
	}
}
