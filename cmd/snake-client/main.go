// Command snake-client plays snake in a terminal, alone or on a server. Its
// subcommands list scores, convert saves, show replays and run bots.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
)

const description = "Play snake in a terminal: alone, against bots, or with friends on a server. " +
	"ADDRESS is host, host:port or a link ($SNAKE_ADDRESS); without it, you play on this machine."

type commands struct {
	globals
	Play       playCommand       `cmd:"" default:"withargs" help:"Play. This is what runs when no command is named."`
	Scores     scoresCommand     `cmd:"" help:"List your games, or the best scores."`
	Leaders    leadersCommand    `cmd:"" help:"List who has won most, on the server or in one room."`
	Replay     replayCommand     `cmd:"" help:"Watch a recorded round, or turn it into JSON or a GIF."`
	Import     importCommand     `cmd:"" help:"Take in a traps game from a three-file INI save."`
	Export     exportCommand     `cmd:"" help:"Write your newest saved traps game as a three-file INI save."`
	Bot        botCommand        `cmd:"" help:"Let a program or a Battlesnake bot play in a room."`
	Tournament tournamentCommand `cmd:"" help:"Play many games between bots, and print the table."`
}

// globals are the flags of every command. A Run method may take a *globals.
type globals struct {
	Data      string `type:"path" default:"${data}" placeholder:"DIR" help:"Folder for settings, saves, scores and tokens (${data})."`
	Lang      string `enum:",${languages}" default:"" placeholder:"${language_choices}" help:"Language, instead of the settings' or the locale's."`
	LocalPort uint16 `default:"7654" placeholder:"PORT" help:"Port on this machine to look for a server on, and to host on (7654). With 0, don't look, and host on any."`
	Password  string `placeholder:"TEXT" help:"Password of a server for members, instead of being asked. Other users can read a command line, so prefer the variable."`
	HostOn    string `placeholder:"IP" help:"Address of this machine to host on, instead of all of them."`
}

func (g *globals) settingsFile() string { return filepath.Join(g.Data, "settings.toml") }

// mapsDir returns the folder of the player's own maps, or "" if there is none.
func (g *globals) mapsDir() string {
	dir := filepath.Join(g.Data, "maps")
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return ""
	}
	return dir
}

func main() {
	var grammar commands
	var languages []string
	for _, language := range tui.Languages() {
		languages = append(languages, string(language))
	}
	cli.Main("snake-client", description, &grammar, kong.Help(printHelp), kong.Bind(&grammar.globals), timesWithUnits(), kong.Vars{
		"data":      filepath.Join(xdg.DataHome, "snake-client"),
		"languages": strings.Join(languages, ","), "language_choices": strings.Join(languages, "|"),
	})
}

// timesWithUnits says what a limit such as --timeout 500 lacks. No unit is assumed, since either could be meant.
func timesWithUnits() kong.Option {
	return kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		var typed string
		if err := ctx.Scan.PopValueInto("time", &typed); err != nil {
			return err
		}
		limit, err := time.ParseDuration(typed)
		if err != nil {
			return fmt.Errorf("%q is not a time with a unit, such as 500ms or 2s", typed)
		}
		target.SetInt(int64(limit))
		return nil
	}))
}

// printHelp puts the flags of play on the first page, since few will name that command.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if ctx.Selected() == nil {
		fmt.Fprint(ctx.Stdout, "Usage: snake-client [ADDRESS] [flags]\n       snake-client <command> [flags]\n")
		ctx.Model.Flags = slices.Concat(ctx.Model.DefaultCmd.Flags, ctx.Model.Flags)
		options.NoAppSummary = true
	}
	return kong.DefaultHelpPrinter(options, ctx)
}
