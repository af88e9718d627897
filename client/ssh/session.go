package ssh

import (
	"slices"

	"golang.org/x/crypto/ssh"

	"snake.example/snake/protocol"
)

const maxVariableRunes = 64

// A session is what the player's ssh asked for.
type session struct {
	channel ssh.Channel
	tty     *tty
	// closed is closed with the channel.
	closed chan struct{}

	hasTerminal bool
	env         map[string]string
	// command is read by parseCommand, and never run.
	command string
}

// The payloads of RFC 4254, section 6.
type (
	terminalRequest struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}
	resizeRequest   struct{ Columns, Rows, Width, Height uint32 }
	variableRequest struct{ Name, Value string }
	commandRequest  struct{ Command string }
	exitStatus      struct{ Status uint32 }
)

// awaitStart answers requests until one asks for a shell or a command. It
// returns nil if none does.
func awaitStart(channel ssh.Channel, requests <-chan *ssh.Request, hangUp func()) *session {
	s := &session{channel: channel, tty: newTty(channel, hangUp), closed: make(chan struct{}), env: map[string]string{}}
	for request := range requests {
		accepted := s.prepare(request)
		_ = request.Reply(accepted, nil) // a broken connection ends the loop
		if accepted && (request.Type == "shell" || request.Type == "exec") {
			go s.followResizes(requests)
			return s
		}
	}
	return nil
}

func (s *session) prepare(request *ssh.Request) (accepted bool) {
	switch request.Type {
	case "pty-req":
		var terminal terminalRequest
		if ssh.Unmarshal(request.Payload, &terminal) != nil {
			return false
		}
		s.hasTerminal = true
		s.tty.resize(terminal.Columns, terminal.Rows)
		return s.setVariable("TERM", terminal.Term)
	case "env":
		var variable variableRequest
		return ssh.Unmarshal(request.Payload, &variable) == nil && s.setVariable(variable.Name, variable.Value)
	case "exec":
		var command commandRequest
		if ssh.Unmarshal(request.Payload, &command) != nil {
			return false
		}
		s.command = command.Command
		return true
	}
	return request.Type == "shell" || s.resize(request)
}

// setVariable keeps only what describes a terminal or a language.
func (s *session) setVariable(name, value string) bool {
	known := slices.Contains([]string{"TERM", "COLORTERM", "COLORFGBG", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES"}, name)
	if known {
		s.env[name] = protocol.CleanText(value, maxVariableRunes)
	}
	return known
}

func (s *session) environment() []string {
	env := []string{}
	for name, value := range s.env {
		env = append(env, name+"="+value)
	}
	return env
}

func (s *session) followResizes(requests <-chan *ssh.Request) {
	defer close(s.closed)
	for request := range requests {
		_ = request.Reply(s.resize(request), nil)
	}
}

func (s *session) resize(request *ssh.Request) bool {
	var size resizeRequest
	if request.Type != "window-change" || ssh.Unmarshal(request.Payload, &size) != nil {
		return false
	}
	s.tty.resize(size.Columns, size.Rows)
	return true
}

// exit ends the session. Failures mean that the player has gone already.
func (s *session) exit(status uint32, lastWords string) {
	if lastWords != "" {
		ending := "\n"
		if s.hasTerminal {
			ending = "\r\n"
		}
		_, _ = s.channel.Stderr().Write([]byte(lastWords + ending))
	}
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(exitStatus{status}))
	_ = s.channel.Close()
}
