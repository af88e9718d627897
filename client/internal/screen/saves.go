package screen

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/course"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A save stays on the server where it was played.
type save struct {
	protocol.SaveInfo
	server client.Server
	// course says that its score is the foods of a run.
	course bool
}

// saves is Continue: the saved games of every server at hand, newest first.
type saves struct {
	app *App
	shelf
	list *list[save]
}

func openSaves(a *App) { withShelf(a, func(sh shelf) { showSaves(a, sh) }) }

func openSavesOf(a *App, server client.Server) { showSaves(a, shelf{servers: []client.Server{server}}) }

func showSaves(a *App, sh shelf) {
	s := &saves{app: a, shelf: sh}
	s.reload(0)
	a.open(s)
}

func (s *saves) reload(at int) {
	s.list = &list[save]{cursor: ui.Cursor{At: at}, fetch: func(ctx context.Context, _ string) (p page[save], failure error) {
		for _, server := range s.servers {
			if server.Token == "" {
				continue
			}
			infos, err := server.Saves(ctx)
			failure = cmp.Or(failure, err)
			offered, _ := server.Info(ctx) // without it, a run shows its foods as a score
			for _, info := range infos {
				p.rows = append(p.rows, save{info, server, info.Mode == course.Mode(offered).Name})
			}
		}
		slices.SortStableFunc(p.rows, func(a, b save) int { return b.At.Compare(a.At) })
		return p, failure
	}}
}

// controls only delete during a game, which has come here to make room for its own save.
func (s *saves) controls() controls {
	a, chosen := s.app, s.list.chosen()
	var play func(save)
	if a.room == nil {
		play = func(game save) {
			travel(a, trip{find: known(game.server), own: true, join: protocol.Join{Load: game.ID}})
		}
	}
	return s.list.controls("saves/play", play, tip(a.say("hint.play"), "enter").when(chosen != nil && play != nil),
		on("saves/delete", a.say("hint.delete"), func() { s.askToDelete(*chosen) }, a.free("x", "delete", "backspace")...).when(chosen != nil),
		a.back("saves/back", s))
}

func (s *saves) askToDelete(game save) {
	a := s.app
	a.ask(a.say("saves.confirm_delete", "mode", a.language().Mode(game.Mode), "time", localTime(game.At)), a.say("hint.delete"), func() { s.delete(game) })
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
	r := c.Page(c.Say("menu.continue"), "", s.app.hintsOf(s)...)
	empty := c.Say("saves.empty", "key", s.app.keyOf(settings.Quit))
	if s.server().Token == "" {
		empty = c.Say("error.bad_token")
	}
	s.list.draw(s.app, c, r, empty, []ui.Column{
		{Title: c.Say("setup.mode")}, {Title: c.Say("setup.speed"), Spare: true}, {Title: c.Say("game.score"), Number: true},
		{Title: c.Say("game.length"), Number: true, Spare: true}, {Title: c.Say("scores.when")}, {Spare: true},
	}, func(_ int, game save) []ui.Line {
		var where, length ui.Line
		if len(s.servers) > 1 {
			where = ui.Styled(s.app.places.serverName(game.server), c.Quiet())
		}
		mode := ui.Styled(c.Mode(game.Mode), c.Strong())
		if game.Practice {
			mode = mode.Add(" "+c.Unranked(protocol.UnrankedPractice), c.Quiet())
		}
		score := strconv.Itoa(game.Score)
		if game.course {
			score = c.CourseRun(0, game.Score)
		}
		if game.Length > 0 { // a snake that waits to return has none
			length = ui.Plain(strconv.Itoa(game.Length))
		}
		return []ui.Line{mode, ui.Plain(c.Speed(game.Speed)), ui.Plain(score), length, ui.Styled(localTime(game.At), c.Quiet()), where}
	})
}
