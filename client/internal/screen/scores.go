package screen

import (
	"context"
	"strconv"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// scores has two tabs: the player's history, and the best of a mode and speed.
type scores struct {
	app *App
	shelf
	modes    []string
	mode     string
	speed    protocol.Speed
	showBest bool
	history  *list[protocol.Game]
	best     *list[protocol.Score]
}

func (a *App) openScores() {
	a.withShelf(func(sh shelf) {
		a.withCatalog(known(sh.server()), func(c catalog) {
			s := &scores{app: a, shelf: sh, modes: c.modeNames(), mode: c.Modes[0].Name, speed: protocol.Normal, showBest: c.server.Token == ""}
			s.reload()
			a.open(s)
		})
	})
}

func (s *scores) reload() {
	server, mode, speed := s.server(), s.mode, s.speed
	s.history = &list[protocol.Game]{fetch: func(ctx context.Context, after string) (page[protocol.Game], error) {
		if server.Token == "" {
			return page[protocol.Game]{}, nil
		}
		history, err := server.History(ctx, client.Page{After: after})
		return page[protocol.Game]{history.Games, history.Next, history.Total}, err
	}}
	s.best = &list[protocol.Score]{fetch: func(ctx context.Context, after string) (page[protocol.Score], error) {
		best, err := server.Scores(ctx, mode, speed, client.Page{After: after})
		return page[protocol.Score]{rows: best.Scores, next: best.Next}, err
	}}
}

func (s *scores) key(key string) {
	switch key = s.app.moving(key); {
	case back(key):
		s.app.close(s)
	case key == "o":
		s.turn()
		s.reload()
	case key == "tab" || key == "backtab" || key == "right" && !s.showBest:
		// The best list opens on the game under the cursor.
		if game := s.history.chosen(); game != nil && !s.showBest {
			s.mode, s.speed = game.Mode, game.Speed
			s.reload()
		}
		s.showBest = !s.showBest
	case s.showBest:
		s.bestKey(key)
	case key == "enter" && s.history.chosen() != nil && s.history.chosen().Replay != "":
		s.app.watchReplay(s.server(), s.history.chosen().Replay)
	default:
		s.history.cursor.Move(key, len(s.history.rows))
	}
}

func (s *scores) bestKey(key string) {
	switch key {
	case "left":
		s.mode = ui.Cycle(s.modes, s.mode, -1)
	case "right":
		s.mode = ui.Cycle(s.modes, s.mode, 1)
	case "1", "2", "3":
		s.speed = speeds()[key[0]-'1']
	default:
		s.best.cursor.Move(key, len(s.best.rows))
		return
	}
	s.reload()
}

func (s *scores) draw(c *ui.Canvas) {
	game := s.history.chosen()
	r := c.Page(c.Say("menu.scores"), s.app.serverName(s.server()), ui.Hint{Key: "Tab", Does: c.Say("hint.switch")},
		ui.Hint{Key: "←→", Does: c.Say("hint.mode")}.When(s.showBest), ui.Hint{Key: "1 2 3", Does: c.Say("hint.speed")}.When(s.showBest),
		ui.Hint{Key: "Enter", Does: c.Say("hint.replay")}.When(!s.showBest && game != nil && game.Replay != ""), s.hint(c), backHint(c))
	tab := func(title string, shown bool) ui.Span {
		if shown {
			return ui.Span{Text: "[" + title + "]", Style: c.Accent().Bolder()}
		}
		return ui.Span{Text: " " + title + " ", Style: c.Quiet()}
	}
	c.Write(r.After(1), 0, ui.Line{tab(c.Say("scores.mine"), !s.showBest), {Text: " "}, tab(c.Say("game.best"), s.showBest)})
	table := r.Below(1)
	if c.Roomy() {
		table = r.Below(2)
	}
	if s.showBest {
		c.Right(r, 0, "‹ "+ui.Dotted(c.Mode(s.mode), c.Speed(s.speed))+" ›", c.Strong())
		s.drawBest(c, table)
		return
	}
	if s.history.total > 0 {
		c.Right(r, 0, c.Say("scores.total", "count", s.history.total), c.Quiet())
	}
	s.drawHistory(c, table)
}

func (s *scores) drawHistory(c *ui.Canvas, r grid.Rect) {
	empty := c.Say("scores.no_games")
	if s.server().Token == "" {
		empty = c.Say("error.bad_token")
	}
	if game := s.history.chosen(); game != nil && !game.Ranked && game.Unranked != "" {
		c.Left(r.After(2), r.H-1, scene.UnrankedMark(c, game.Unranked), c.Quiet())
		r.H--
	}
	s.history.draw(s.app, c, r, empty, []ui.Column{
		{Title: "#", Number: true}, {Title: c.Say("game.score"), Number: true}, {Title: c.Say("setup.mode")}, {Title: c.Say("scores.place"), Number: true},
		{}, {Title: c.Say("scores.when"), Spare: true}, {Title: c.Say("setup.speed"), Spare: true},
	}, func(_ int, game protocol.Game) []ui.Line {
		score := strconv.Itoa(game.Score)
		if game.Unit != protocol.UnitPoints {
			score = c.Merit(game.Merit, game.Unit)
		}
		var place, note ui.Line
		if game.Won {
			place = ui.Styled("★ "+c.Say("scores.won"), c.Gold())
		} else if game.Place > 0 {
			place = ui.Plain(strconv.Itoa(game.Place))
		}
		if !game.Ranked {
			note = ui.Styled(c.Say("scores.unranked"), c.Quiet())
		}
		return []ui.Line{
			ui.Styled(strconv.Itoa(game.Number), c.Quiet()), ui.Styled(score, c.Strong()), ui.Plain(c.Mode(game.Mode)), place,
			note, ui.Styled(localTime(game.At), c.Quiet()), ui.Plain(c.Speed(game.Speed)),
		}
	})
}

func (s *scores) drawBest(c *ui.Canvas, r grid.Rect) {
	const podium = 3
	var unit protocol.Unit
	if len(s.best.rows) > 0 {
		unit = s.best.rows[0].Unit
	}
	s.best.draw(s.app, c, r, c.Say("scores.no_scores"), []ui.Column{
		{Title: "#", Number: true}, {Title: scene.MeritTitle(c, unit), Number: true}, {Title: c.Say("common.name")}, {Title: c.Say("scores.when"), Spare: true},
	}, func(i int, score protocol.Score) []ui.Line {
		rank := c.Quiet()
		if i < podium {
			rank = c.Gold()
		}
		return []ui.Line{
			ui.Styled(strconv.Itoa(i+1), rank), ui.Styled(c.Merit(score.Score, score.Unit), c.Strong()),
			ui.Plain(score.Name), ui.Styled(localTime(score.At), c.Quiet()),
		}
	})
}
