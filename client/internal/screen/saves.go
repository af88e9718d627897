package screen

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A save stays on the server where it was played.
type save struct {
	protocol.SaveInfo
	server client.Server
}

// saves is Continue: the saved games of every server at hand, newest first.
type saves struct {
	app *App
	shelf
	list *list[save]
}

func (a *App) openSaves() {
	a.withShelf(func(sh shelf) {
		s := &saves{app: a, shelf: sh}
		s.reload(0)
		a.open(s)
	})
}

func (s *saves) reload(at int) {
	s.list = &list[save]{cursor: ui.Cursor{At: at}, fetch: func(ctx context.Context, _ string) (p page[save], failure error) {
		for _, server := range s.servers {
			if server.Token == "" {
				continue
			}
			infos, err := server.Saves(ctx)
			failure = cmp.Or(failure, err)
			for _, info := range infos {
				p.rows = append(p.rows, save{info, server})
			}
		}
		slices.SortStableFunc(p.rows, func(a, b save) int { return b.At.Compare(a.At) })
		return p, failure
	}}
}

func (s *saves) key(key string) {
	a, chosen := s.app, s.list.chosen()
	switch key = a.moving(key); {
	case back(key):
		a.close(s)
	case chosen == nil || s.list.cursor.Move(key, len(s.list.rows)):
	case key == "enter":
		a.travel(trip{find: known(chosen.server), own: true, join: protocol.Join{Load: chosen.ID}})
	case key == "delete" || key == "x" || key == "backspace":
		a.ask(a.say("saves.confirm_delete", "mode", a.language().Mode(chosen.Mode), "time", localTime(chosen.At)), a.say("hint.delete"), func() { s.delete(*chosen) })
	}
}

func (s *saves) delete(doomed save) {
	attempt(s.app, s.app.say("common.connecting"), func(ctx context.Context) (struct{}, error) {
		return struct{}{}, doomed.server.DeleteSave(ctx, doomed.ID)
	}, func(_ struct{}, err error) {
		if s.reload(s.list.cursor.At); err != nil {
			s.app.report(err)
		}
	})
}

func (s *saves) draw(c *ui.Canvas) {
	some := len(s.list.rows) > 0
	r := c.Page(c.Say("menu.continue"), "", ui.Hint{Key: "Enter", Does: c.Say("hint.play")}.When(some), ui.Hint{Key: "X", Does: c.Say("hint.delete")}.When(some), backHint(c))
	empty := c.Say("saves.empty", "key", s.app.keyOf(settings.Quit))
	if s.server().Token == "" {
		empty = c.Say("error.bad_token")
	}
	s.list.draw(s.app, c, r, empty, []ui.Column{
		{Title: c.Say("setup.mode")}, {Title: c.Say("setup.speed"), Spare: true}, {Title: c.Say("game.score"), Number: true},
		{Title: c.Say("game.length"), Number: true, Spare: true}, {Title: c.Say("scores.when")}, {Spare: true},
	}, func(_ int, game save) []ui.Line {
		var where ui.Line
		if len(s.servers) > 1 {
			where = ui.Styled(s.app.serverName(game.server), c.Quiet())
		}
		mode := ui.Styled(c.Mode(game.Mode), c.Strong())
		if game.Practice {
			mode = mode.Add(" "+c.Unranked(protocol.UnrankedPractice), c.Quiet())
		}
		return []ui.Line{
			mode, ui.Plain(c.Speed(game.Speed)), ui.Plain(strconv.Itoa(game.Score)),
			ui.Plain(strconv.Itoa(game.Length)), ui.Styled(localTime(game.At), c.Quiet()), where,
		}
	})
}
