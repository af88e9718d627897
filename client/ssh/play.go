package ssh

import (
	"cmp"
	"context"
	"net"
	"time"

	"snake.example/snake/client"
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

	words := wordsFor(tui.ChooseLanguage("", "", s.environment()))
	status, lastWords := uint32(0), ""
	if !s.hasTerminal {
		status, lastWords = 1, words.needsTerminal
	} else if err := tui.Run(ctx, v.config(s)); err != nil {
		status, lastWords = 1, err.Error()
	} else if v.stopping.Err() != nil {
		lastWords = words.stopping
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

// words are said outside the game's screens.
type words struct{ needsTerminal, stopping string }

func wordsFor(language tui.Language) words {
	if language == "zh" {
		return words{"贪吃蛇需要终端：请用 ssh -t 连接。", "服务器正在停止，请稍后再连接。"}
	}
	return words{"Snake needs a terminal: connect with ssh -t.", "The server is stopping. Connect again in a while."}
}
