package ssh

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/tui"
	"snake.example/snake/protocol"
)

// serve runs the terminal client until the player or the server ends it.
func (c *connection) serve(s *session) {
	ctx, cancel := context.WithCancel(c.stopping)
	defer cancel()
	go func() {
		<-s.closed
		cancel()
	}()
	go c.probe(ctx)

	language := text.Language(tui.ChooseLanguage("", "", s.environment()))
	status, lastWords := uint32(0), ""
	var farewell strings.Builder
	if !s.hasTerminal {
		status, lastWords = 1, language.Say("ssh.needs_terminal")
	} else if wanted, ok := parseCommand(s.command); !ok {
		status, lastWords = 2, language.Say("ssh.usage")
	} else if err := tui.Run(ctx, c.config(s, wanted, &farewell)); err != nil {
		status, lastWords = failureStatus(err), err.Error()
	} else if c.stopping.Err() != nil {
		lastWords = language.Say("ssh.stopping")
	}
	defer time.AfterFunc(silenceLimit, c.hangUpOnPlayer).Stop()
	s.exit(status, strings.TrimSpace(strings.ReplaceAll(farewell.String(), "\n", "\r\n")+lastWords))
}

// config leaves out all that would reach a file or another server.
func (c *connection) config(s *session, wanted destination, farewell io.Writer) tui.Config {
	name, _ := splitUser(c.conn.User())
	return tui.Config{
		Server: client.Server{
			Address:   client.Address{Host: c.conn.LocalAddr().String(), Key: c.conn.Permissions.Extensions[keyField]},
			Token:     c.conn.Permissions.Extensions[tokenField],
			Dial:      func(ctx context.Context) (net.Conn, error) { return c.game.Dial(ctx, c.conn.RemoteAddr()) },
			ScreenLag: c.screenLag,
		},
		Name:    cmp.Or(protocol.CleanName(name), "player"),
		Version: c.version,
		Room:    wanted.room,
		Course:  wanted.course,
		Watch:   wanted.watch,
		Mode:    strings.ToLower(wanted.mode),
		Speed:   protocol.Speed(strings.ToLower(wanted.speed)),
		Seats:   wanted.seats,
		Rounds:  wanted.rounds,
		Mix:     wanted.mix,
		Teams:   wanted.teams,
		Second:  wanted.second,
		Output:  farewell,
		Tty:     s.tty,
		Env:     s.environment(),
	}
}

// failureStatus is 2 where the command line is to blame.
func failureStatus(err error) uint32 {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && (refusal.Code == protocol.CodeUnknownMode || refusal.Code == protocol.CodeBadOption) {
		return 2
	}
	return 1
}
