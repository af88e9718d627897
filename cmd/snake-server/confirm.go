package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

// confirmation is the flag of the commands that can't be undone. No variable sets it.
type confirmation struct {
	Yes bool `env:"-" help:"Don't ask first."`
}

func (c confirmation) confirm(ctx context.Context, what string) error {
	if c.Yes {
		return nil
	}
	fmt.Fprintf(os.Stderr, "%s It can't be undone.\nGo on? [y/N] ", what)
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // the end of the input is no answer
		answers <- line
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	switch word := strings.ToLower(strings.TrimSpace(answer)); {
	case word == "y" || word == "yes":
		return nil
	case answer == "":
		fmt.Fprintln(os.Stderr)
		return errors.New("no answer came, so nothing was changed; add --yes to go on without one")
	}
	return errors.New("nothing was changed")
}
