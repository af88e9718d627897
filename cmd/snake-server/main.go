// Snake-server hosts snake games for terminals, browsers and SSH.
package main

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/server"
)

func main() {
	cli.Main("snake-server", "Hosts snake games for terminals, browsers and SSH.", &commandLine{}, parserOptions()...)
}

func parserOptions() []kong.Option {
	return []kong.Option{
		kong.Vars{
			"data":     filepath.Join(xdg.DataHome, "snake-server"),
			"rooms":    strconv.Itoa(server.DefaultMaxRooms),
			"bots":     strconv.Itoa(server.DefaultMaxBots),
			"cells":    strconv.Itoa(server.DefaultMaxCells),
			"watchers": strconv.Itoa(server.DefaultMaxWatchers),
			"replays":  fmt.Sprintf("%dMiB", server.DefaultReplayBytes>>20),
		},
		kong.Help(printHelp),
	}
}

// printHelp leaves the flags that only serving uses out of the other commands' help.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if command := ctx.Selected(); command != nil && command != ctx.Model.DefaultCmd {
		for _, flag := range ctx.Model.Flags {
			flag.Hidden = flag.Group != nil
		}
	}
	return kong.DefaultHelpPrinter(options, ctx)
}
