// Command snake-bench measures what players cost a server. It plays thousands
// of them over real websockets, against servers in processes of their own.
package main

import (
	"strings"

	"github.com/alecthomas/kong"

	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/cmd/snake-bench/internal/neighbour"
)

const description = `Measure what players cost a snake server. Every command ends by itself.

Unless told to size a server of yours, it starts snake-server on loopback with a scratch data folder, on one core, and plays from the other cores. Progress goes to standard error and results to standard output.`

type commands struct {
	bench

	Compare    compareCommand    `cmd:"" default:"withargs" help:"Run snake-server, the bare floor and a textbook JSON hub in turn. This is what runs when no command is given."`
	Size       sizeCommand       `cmd:"" help:"Play on a running server of your own, to see how many players it carries."`
	Watchers   watchersCommand   `cmd:"" help:"Fill one room with watchers."`
	Arena      arenaCommand      `cmd:"" help:"Watch an arena full of bots."`
	Soak       soakCommand       `cmd:"" help:"Have players come and go, and report memory over time."`
	Restart    restartCommand    `cmd:"" help:"Restart the server, and have every player reconnect at once."`
	Idle       idleCommand       `cmd:"" help:"Measure a server on which nobody plays."`
	Neighbours neighboursCommand `cmd:"" help:"Have one address take all that it can, and see what that does to a race beside it."`
	Baseline   baselineCommand   `cmd:"" hidden:""`
	Hog        hogCommand        `cmd:"" hidden:""`
}

func main() {
	var grammar commands
	cli.Main("snake-bench", description, &grammar, kong.Bind(&grammar.bench), kong.Vars{"loads": strings.Join(neighbour.LoadNames(), ",")})
}
