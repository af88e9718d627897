package ssh

import (
	"context"
	"errors"
	"net"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// The fields of a connection's permissions.
const tokenField, keyField = "token", "key"

// A login is one connection's way in. The game judges the password, so guesses
// here and on the web count against one limit.
type login struct {
	ctx  context.Context
	game client.Server
	host hostKey
}

func (s *Server) newLogin(ctx context.Context, from net.Addr) login {
	return login{ctx, client.Server{Dial: func(ctx context.Context) (net.Conn, error) { return s.game.Dial(ctx, from) }}, s.key}
}

func (l login) config() *ssh.ServerConfig {
	// On any other failure, the game itself will turn the player away and say why.
	_, err := l.game.Login(l.ctx, "")
	refusal, _ := errors.AsType[*protocol.Error](err)
	membersOnly := refusal != nil && refusal.Code == protocol.CodeMembersOnly
	invited := func(conn ssh.ConnMetadata) (key string, admitted bool) {
		if _, key = splitUser(conn.User()); key == "" || !membersOnly {
			return "", !membersOnly
		}
		game := l.game
		game.Address.Key = key
		_, err := game.Login(l.ctx, "")
		return key, err == nil
	}
	guest := l.askPassword("")
	config := &ssh.ServerConfig{
		ServerVersion: greeting,
		// Only the permissions of the attempt that succeeds are kept, and the next
		// step comes only after a signature, so offering someone else's key gains nothing.
		PublicKeyCallback: func(conn ssh.ConnMetadata, player ssh.PublicKey) (*ssh.Permissions, error) {
			if certificate, ok := player.(*ssh.Certificate); ok {
				player = certificate.Key // which outlasts its certificates
			}
			if key, admitted := invited(conn); admitted {
				return permissions(l.host.token(player), key), nil
			}
			return nil, &ssh.PartialSuccessError{Next: l.askPassword(l.host.token(player))}
		},
		// Clients try this after their keys.
		KeyboardInteractiveCallback: func(conn ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			if key, admitted := invited(conn); admitted {
				return permissions("", key), nil
			}
			return guest.KeyboardInteractiveCallback(conn, ask)
		},
	}
	if membersOnly {
		config.PasswordCallback = guest.PasswordCallback
	}
	return config
}

// askPassword offers both of SSH's ways to send one.
func (l login) askPassword(token string) ssh.ServerAuthCallbacks {
	try := func(password string) (*ssh.Permissions, error) {
		key, err := l.game.Login(l.ctx, password)
		if err != nil {
			return nil, &ssh.BannerError{Err: err, Message: inEveryLanguage("\r\n", func(in text.Language) string { return in.Explain(err) }) + "\r\n"}
		}
		return permissions(token, key), nil
	}
	return ssh.ServerAuthCallbacks{
		PasswordCallback: func(_ ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) { return try(string(password)) },
		KeyboardInteractiveCallback: func(_ ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			title := inEveryLanguage(" / ", func(in text.Language) string { return in.Say("login.title") })
			prompt := inEveryLanguage(" / ", func(in text.Language) string { return in.Say("login.password") })
			answers, err := ask("", title, []string{prompt + ": "}, []bool{false})
			if err != nil {
				return nil, err
			}
			return try(answers[0])
		},
	}
}

// inEveryLanguage is for the login, which comes before a client names its locale.
func inEveryLanguage(separator string, say func(text.Language) string) string {
	var all []string
	for _, language := range text.Languages() {
		all = append(all, say(language))
	}
	return strings.Join(slices.Compact(all), separator)
}

func permissions(token, key string) *ssh.Permissions {
	return &ssh.Permissions{Extensions: map[string]string{tokenField: token, keyField: key}}
}

// splitUser reads NAME or NAME+KEY. An invitation has $USER for the name, which
// the shells of Windows leave empty or as it is.
func splitUser(user string) (name, key string) {
	if at := strings.LastIndexByte(user, '+'); at >= 0 && protocol.IsKey(user[at+1:]) {
		return strings.TrimPrefix(user[:at], "$USER"), user[at+1:]
	}
	return user, ""
}
