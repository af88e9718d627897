// Package tui is the terminal client: every screen from the welcome to the
// results, on the process's own terminal or on one that is handed to it.
package tui

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/adrg/xdg"
	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/screen"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/text"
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
	// Enter, beside Connect, also tries the server, with the password that the
	// player has typed once it has asked for one.
	Enter func(ctx context.Context, address client.Address, password string) (client.Server, error)
	// Host opens a server to this network, which Nearby must give from then on.
	Host func(ctx context.Context) (protocol.Invitation, error)
	// Browse opens a link in the player's browser.
	Browse func(link string) error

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
	// Course begins on the daily course's page, unless the menus are skipped.
	Course bool
	// Seats, Rounds, Mix and Teams are as in protocol.Options, or zero, for a room
	// that is new. If it is on this computer, Host opens that to the network.
	Seats, Rounds, Teams int
	Mix                  bool
	// Second names another player at the same keyboard. Without a Room, it starts a
	// private game, and so do Rounds and Teams.
	Second string

	// Tty is the terminal, and Env its environment (TERM, LANG, NO_COLOR and
	// so on) as NAME=VALUE. With no Tty, both are the process's own.
	Tty tcell.Tty
	Env []string
	// Output, if set, gets a few lines once the terminal is restored: that a
	// game was saved, the daily course's result, or what is wrong in the settings file.
	Output io.Writer
}

// Run plays until the player quits, the terminal hangs up or ctx ends, none of
// which is an error, and saves a solo game that is then running. However it
// ends, the terminal is restored; a panic in the screens becomes its error.
// Settings that can't go together are refused with protocol.CodeBadOption.
func Run(ctx context.Context, config Config) error {
	env := config.Env
	if config.Tty == nil {
		env = Environ()
	}
	if err := config.screens().Check(text.Language(ChooseLanguage(config.Language, config.SettingsFile, env))); err != nil {
		return err
	}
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

// Spar has the player meet a bot, round after round, until they leave. The spec is
// easy, normal or hard, a Battlesnake bot's URL, a command line, or a program's file
// or folder. Of config it uses the solo server, the name, the mode and the speed, and
// what Replay does.
func Spar(ctx context.Context, config Config, spec string) error {
	term, err := config.terminal()
	if err != nil {
		return err
	}
	return screen.Spar(ctx, config.screens(), term, spec)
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
	var fontDirs []string
	if c.Tty == nil { // a visitor reaches no file
		fontDirs = xdg.FontDirs
	}
	return screen.Config{
		FontDirs: fontDirs,
		Solo:     orServer(c.Solo), Nearby: orServer(c.Nearby), Connect: c.Connect, Enter: c.Enter, Host: c.Host, Browse: c.Browse,
		Name: c.Name, Language: c.Language, SettingsFile: c.SettingsFile, Version: c.Version,
		Room: c.Room, Mode: c.Mode, Speed: c.Speed, Watch: c.Watch, Course: c.Course,
		Seats: c.Seats, Rounds: c.Rounds, Teams: c.Teams, Mix: c.Mix, Second: c.Second,
	}
}
