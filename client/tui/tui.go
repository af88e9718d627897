// Package tui is the terminal client: every screen from the welcome to the
// results, on the process's own terminal or on one that is handed to it.
package tui

import (
	"context"
	"errors"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// Config says who plays, where, and on which terminal. Only Server is required.
// With Nearby, Connect, Host and SettingsFile left out, the client reaches no
// other server and no file, as a visitor over SSH must not.
type Config struct {
	// Server has the solo games and saves, and all else unless Nearby finds
	// another. One with no Address is shown as this computer.
	Server client.Server
	// Nearby looks for a server for races and rooms, whenever one is needed.
	Nearby func(ctx context.Context) (server client.Server, found bool)
	// Connect gives the way to an address that the player has typed.
	Connect func(address client.Address) (client.Server, error)
	// Host opens a server to this network, and gives the way to it.
	Host func(ctx context.Context) (client.Server, error)

	// Name and Language ("en" or "zh") take the place of the settings'. With
	// no name in either, the player is the environment's USER.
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
}

// Run plays until the player quits, the terminal hangs up or ctx ends, none of
// which is an error, and saves a solo game that is then running. The terminal
// is restored when it returns or panics. Its error is in the player's language.
func Run(ctx context.Context, config Config) error {
	return errors.New("the screens are not built yet")
}

// Replay shows a recording until the player leaves it. Of config it uses the
// language, the settings and the terminal.
func Replay(ctx context.Context, config Config, recording *replay.Replay) error {
	return errors.New("the screens are not built yet")
}
