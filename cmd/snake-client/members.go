package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
	"snake.example/snake/protocol"
)

const (
	reachTimeout  = 10 * time.Second
	passwordTries = 3
)

// Reach returns the server at an address once it has answered. If that is for
// members and no key or --password opens it, Reach asks at the terminal.
func (s *servers) Reach(ctx context.Context, address client.Address) (client.Server, error) {
	server, err := s.Enter(ctx, address, s.Password)
	out := s.console()
	for try := 0; try < passwordTries && s.Password == "" && needsPassword(err); try++ {
		if try > 0 {
			fmt.Fprintln(out.Notes, out.Language.Explain(err))
		}
		password := out.AskPassword(ctx, os.Stdin, address.String())
		if password == "" {
			break
		}
		server, err = s.Enter(ctx, address, password)
	}
	return server, err
}

// Enter is Reach without a terminal. It tries the link's key, the one that is
// kept, and then the password, which so goes to no server that doesn't ask for
// it. The key that works is kept.
func (s *servers) Enter(ctx context.Context, address client.Address, password string) (client.Server, error) {
	ctx, cancel := context.WithTimeout(ctx, reachTimeout)
	defer cancel()
	server, kept := s.At(address), s.keptKey(address)
	_, err := server.Info(ctx)
	if needsPassword(err) && server.Address.Key != kept {
		server.Address.Key = kept
		_, err = server.Info(ctx)
	}
	if needsPassword(err) && password != "" {
		server.Address.Key, err = server.Login(ctx, password)
	}
	if err == nil && server.Address.Key != kept {
		s.noteUnkept(console.KeepKey(s.Data, storedName(address), server.Address.Key))
	}
	return server, err
}

func (s *servers) keptKey(address client.Address) string {
	key, _ := console.Key(s.Data, storedName(address)) // asking for the token reports a damaged file
	return key
}

func needsPassword(err error) bool {
	refusal, ok := errors.AsType[*protocol.Error](err)
	return ok && slices.Contains([]protocol.Code{protocol.CodeMembersOnly, protocol.CodeWrongPassword}, refusal.Code)
}
