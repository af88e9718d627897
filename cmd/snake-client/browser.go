package main

import (
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// browser returns what opens a link on this machine's desktop. It is nil in an SSH
// session, whose player sits somewhere else.
func browser() func(link string) error {
	if os.Getenv("SSH_CONNECTION") != "" {
		return nil
	}
	return browse
}

func browse(link string) error {
	// Some openers last as long as the browser, so only a quick failure is reported.
	const patience = time.Second
	// The link is a server's word, and an opener would run a file or another scheme's program.
	address, err := url.Parse(link)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return errors.New("the server gave no web address")
	}
	opener := linkOpener()
	command := exec.CommandContext(context.Background(), opener[0], append(opener[1:], address.String())...)
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-time.After(patience):
		return nil
	}
}

func linkOpener() []string {
	if chosen, err := exec.LookPath(os.Getenv("BROWSER")); err == nil {
		return []string{chosen}
	}
	switch runtime.GOOS {
	case "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	case "darwin":
		return []string{"open"}
	}
	return []string{"xdg-open"}
}
