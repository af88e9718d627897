package ssh

import (
	"cmp"
	"context"
	"net"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/tui"
	"snake.example/snake/protocol"
)

// serve runs the terminal client until the player or the server ends it.
func (v *visit) serve(s *session) {
	ctx, cancel := context.WithCancel(v.stopping)
	defer cancel()
	go func() {
		<-s.closed
		cancel()
	}()
	go v.probe(ctx)

	language := text.Language(tui.ChooseLanguage("", "", s.environment()))
	status, lastWords := uint32(0), ""
	if !s.hasTerminal {
		status, lastWords = 1, language.Say("ssh.needs_terminal")
	} else if err := tui.Run(ctx, v.config(s)); err != nil {
		status, lastWords = 1, err.Error()
	} else if v.stopping.Err() != nil {
		lastWords = language.Say("ssh.stopping")
	}
	defer time.AfterFunc(silenceLimit, v.hangUpOnPlayer).Stop()
	s.exit(status, lastWords)
}

// config leaves out all that would reach a file or another server.
func (v *visit) config(s *session) tui.Config {
	return tui.Config{
		Server: client.Server{
			Address:   client.Address{Host: v.conn.LocalAddr().String()},
			Token:     v.conn.Permissions.Extensions[tokenField],
			Dial:      func(ctx context.Context) (net.Conn, error) { return v.game.Dial(ctx, v.conn.RemoteAddr()) },
			ScreenLag: v.screenLag,
		},
		Name:    cmp.Or(protocol.CleanName(v.conn.User()), "player"),
		Version: v.version,
		Room:    s.room,
		Tty:     s.tty,
		Env:     s.environment(),
	}
}
