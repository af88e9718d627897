package screen

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// devices links this device and another, so that both are one person on a server.
type devices struct {
	app *App
	shelf
	cursor ui.Cursor
}

// openDevices begins with the server for rooms, which is the one that other devices reach.
func openDevices(a *App) {
	withShelf(a, func(sh shelf) {
		sh.shown = len(sh.servers) - 1
		a.open(&devices{app: a, shelf: sh})
	})
}

func (s *devices) items() []ui.Item {
	return []ui.Item{
		{Name: "devices/show", Label: s.app.say("link.show"), Press: s.showCode},
		{Name: "devices/enter", Label: s.app.say("link.enter"), Press: func() { s.askForCode("", s.app.say("link.enter_advice")) }},
	}
}

func (s *devices) controls() controls {
	a := s.app
	return controls{rows: s.items(), cursor: &s.cursor, commands: []command{
		tip(a.say("hint.choose"), "enter"), s.command(a, "devices/server", func() {}), a.back("devices/back", s),
	}}
}

func (s *devices) draw(c *ui.Canvas) {
	r := c.Page(c.Say("link.title"), s.app.places.serverName(s.server()), s.app.hintsOf(s)...)
	r.W = min(r.W, c.DialogWidth()+8)
	items, form := s.items(), r
	form.H = c.RowsFor(len(items))
	c.Form(form, items, &s.cursor)
	about := c.Say("link.about")
	if s.server().Token == "" {
		about = c.Say("link.about_guest")
	} else if inner(s.server()) {
		about = c.Sentences(about, c.Say("link.this_computer"))
	}
	c.Paragraph(r.Below(form.H+1).After(2), about, c.Quiet())
}

func (s *devices) showCode() {
	a, server, name := s.app, s.server(), s.app.playerName()
	if server.Token == "" {
		a.alert("", a.say("error.bad_token"))
		return
	}
	attempt(a, a.say("common.connecting"), func(ctx context.Context) (protocol.LinkCode, error) { return server.LinkCode(ctx, name) },
		func(code protocol.LinkCode, err error) {
			if err != nil {
				a.report(err)
				return
			}
			a.open(&shownCode{app: a, code: code.Code, expires: time.Now().Add(time.Duration(code.Seconds) * time.Second)})
		})
}

// askForCode comes back after a refusal, with what was typed if a letter may be wrong.
func (s *devices) askForCode(typed, advice string) {
	const maxRunes = 24
	a, server := s.app, s.server()
	// A guest has no token, and so gets one for this visit.
	server.Token = cmp.Or(server.Token, rand.Text())
	a.open(&prompt{app: a, title: a.say("link.enter"), advice: advice, field: ui.Field{Text: typed, MaxRunes: maxRunes}, accept: func(code string) {
		attempt(a, a.say("common.connecting"), func(ctx context.Context) (protocol.Linked, error) { return server.Link(ctx, code) },
			func(person protocol.Linked, err error) {
				switch codeOf(err) {
				case protocol.CodeExpiredLink, protocol.CodeUsedLink, protocol.CodeOwnLink:
					code = ""
				}
				if err != nil {
					s.askForCode(code, a.explain(err))
					return
				}
				s.become(person, server)
			})
	}})
}

func (s *devices) become(person protocol.Linked, server client.Server) {
	a := s.app
	if s.server().Token == "" {
		a.Solo, a.Nearby = signedIn(a.Solo, server), signedIn(a.Nearby, server)
	}
	if person.Name != "" {
		a.Name = ""
		a.change(func(s *settings.Settings) { s.Name = person.Name })
	}
	a.close(s)
	a.alert(a.say("link.title"), a.say("link.linked", "name", a.playerName(), "count", person.Games))
}

// signedIn gives a guest the token of as, whenever they are on that server.
func signedIn(find Finder, as client.Server) Finder {
	return func(ctx context.Context) (client.Server, error) {
		server, err := find(ctx)
		if server.Address == as.Address {
			server.Token = cmp.Or(server.Token, as.Token)
		}
		return server, err
	}
}

// shownCode shows a link code for as long as it lasts.
type shownCode struct {
	floating
	app     *App
	code    string
	expires time.Time
}

func (s *shownCode) controls() controls {
	return controls{commands: []command{on("code/close", s.app.say("hint.close"), func() { s.app.close(s) }, "enter", "esc")}}
}

func (s *shownCode) draw(c *ui.Canvas) {
	width, left := c.DialogWidth(), s.expires.Sub(c.Now)
	lines := ui.Wrapped(c.Say("link.expired"), width, grid.Style{})
	if left > 0 {
		c.RedrawAt(c.Now.Add(left%time.Second + time.Millisecond))
		seconds := int(left.Seconds())
		lines = []ui.Line{
			ui.Styled(s.code, c.Accent().Bolder()),
			ui.Styled(c.Say("link.time_left", "time", fmt.Sprintf("%d:%02d", seconds/60, seconds%60)), c.Quiet()), nil,
		}
		lines = append(lines, ui.Wrapped(c.Say("link.show_advice"), width, grid.Style{})...)
	}
	c.Message(c.Bounds(), c.Say("link.your_code"), lines, s.app.hintsOf(s)...)
}
