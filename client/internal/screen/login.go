package screen

import (
	"context"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// logIn reaches a server that the player has named, and asks for its password for
// as long as it wants one.
func logIn(a *App, address client.Address, password string, then func(client.Server, error)) {
	attempt(a, a.say("common.connecting"), func(ctx context.Context) (client.Server, error) {
		if a.Enter != nil {
			return a.Enter(ctx, address, password)
		}
		server := a.Connect(address)
		_, err := server.Info(ctx)
		return server, err
	}, func(server client.Server, err error) {
		if code := codeOf(err); a.Enter == nil || code != protocol.CodeMembersOnly && code != protocol.CodeWrongPassword {
			then(server, err)
			return
		}
		a.open(&passwordPrompt{prompt{
			app: a, title: a.say("login.password"), advice: a.say("error." + string(codeOf(err))),
			field: ui.Field{MaxRunes: maxAddressRunes}, accept: func(typed string) { logIn(a, address, typed, then) },
		}})
	})
}

// A passwordPrompt shows stars for what is typed.
type passwordPrompt struct{ prompt }

func (p *passwordPrompt) draw(c *ui.Canvas) {
	shown := p.prompt
	shown.field.Text = strings.Repeat("*", len(p.field.Text)) // the caret counts bytes
	shown.draw(c)
}

func (p *passwordPrompt) controls() controls { return p.controlsOf(p) }
