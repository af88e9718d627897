package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
)

// withRecords lends use the server that keeps the player's scores and saves:
// the one at address, or else the inner one. Errors come back in their language.
func (g *globals) withRecords(ctx context.Context, address string, use func(client.Server, console.Console) error) error {
	out := g.console()
	s := g.servers()
	var keeper client.Server
	var err error
	if address == "" {
		keeper, err = s.Inner(ctx)
	} else if parsed, mistyped := client.ParseAddress(address); mistyped != nil {
		return cli.Usagef("%s", out.Language.Explain(mistyped))
	} else {
		keeper, err = s.Reach(ctx, parsed)
	}
	// A guest has no records. Close says why there is no token.
	if err == nil && keeper.Token != "" {
		err = use(keeper, out)
	}
	return explained(out.Language, cmp.Or(err, s.Close()))
}

func (g *globals) console() console.Console {
	return console.Console{Language: tui.ChooseLanguage(g.Lang, g.settingsFile(), tui.Environ()), Out: os.Stdout, Notes: os.Stderr}
}

func explained(language tui.Language, err error) error {
	if err == nil {
		return nil
	}
	return errors.New(language.Explain(err))
}
