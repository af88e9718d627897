package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/cmd/snake-client/internal/phrase"
)

// withRecords lends use the server that keeps the player's scores and saves:
// the one at address, or else the inner one. Errors come back in their language.
func (g *globals) withRecords(ctx context.Context, address string, use func(client.Server, tui.Language) error) error {
	language := tui.ChooseLanguage(g.Lang, g.settingsFile(), os.Environ())
	s := g.servers()
	var keeper client.Server
	var err error
	if address == "" {
		keeper, err = s.Inner(ctx)
	} else if parsed, mistyped := client.ParseAddress(address); mistyped != nil {
		return cli.Usagef("%s", language.Explain(mistyped))
	} else {
		keeper = s.At(parsed)
	}
	// A guest has no records. Close says why there is no token.
	if err == nil && keeper.Token != "" {
		err = use(keeper, language)
	}
	if err = cmp.Or(err, s.Close()); err == nil {
		return nil
	}
	if said, ok := errors.AsType[phrase.Phrase](err); ok {
		return errors.New(said.In(string(language)))
	}
	return errors.New(language.Explain(err))
}
