package console

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/tokens"
	"snake.example/snake/protocol"
)

// A Doorkeeper gets the player into a server for members, by a key that it has
// kept or by asking for the password.
type Doorkeeper interface {
	Reach(context.Context, client.Address) (client.Server, error)
}

// fetchReplay turns to the doorkeeper if the link alone is not enough.
func (c Console) fetchReplay(ctx context.Context, address client.Address, id string) ([]byte, error) {
	file, err := client.Server{Address: address}.Replay(ctx, id)
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.CodeMembersOnly || c.Doorkeeper == nil {
		return file, err
	}
	server, err := c.Doorkeeper.Reach(ctx, address)
	if err != nil {
		return nil, err
	}
	return server.Replay(ctx, id)
}

// Key returns the members' key that is kept in the folder dir for a server, or "".
func Key(dir, server string) (string, error) { return tokens.Key(dir, server) }

// KeepKey keeps a members' key in the folder dir, in place of any earlier one.
func KeepKey(dir, server, key string) error { return tokens.KeepKey(dir, server, key) }

// AskPassword reads a server's password from a terminal, without showing it. It
// returns "" if keyboard is no terminal, or the player gives up.
func (c Console) AskPassword(ctx context.Context, keyboard *os.File, server string) string {
	before, err := term.GetState(int(keyboard.Fd()))
	if err != nil || c.Notes == nil {
		return ""
	}
	fmt.Fprint(c.Notes, text.NewPhrase("login.prompt", "address", server).In(c.language()), " ")
	defer fmt.Fprintln(c.Notes)
	typed := make(chan []byte, 1)
	go func() {
		line, _ := term.ReadPassword(int(keyboard.Fd())) // the end of input is giving up
		typed <- line
	}()
	select {
	case line := <-typed:
		return string(line)
	case <-ctx.Done():
		_ = term.Restore(int(keyboard.Fd()), before) // Ctrl-C must not leave the echo off
		return ""
	}
}
