package screen

import (
	"context"
	"fmt"
	"slices"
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
	offered  catalog
	mode     string
	speed    protocol.Speed
	showBest bool
	profile  *protocol.Profile
	history  *list[protocol.Game]
	best     *list[protocol.Score]
}

func openScores(a *App) {
	withShelf(a, func(sh shelf) {
		withCatalog(a, known(sh.server()), func(c catalog) {
			if c.course.Daily {
				c.Modes = append(c.Modes, c.course)
			}
			s := &scores{app: a, shelf: sh, offered: c, mode: c.Modes[0].Name, speed: protocol.Normal, showBest: c.server.Token == ""}
			s.reload()
			a.open(s)
		})
	})
}

// onCourse reports whether the best list is today's table, which has one speed.
func (s *scores) onCourse() bool { return s.mode == s.offered.course.Name }

func (s *scores) reload() {
	if s.speed = speedIn(s.offered.modeNamed(s.mode), s.speed); s.onCourse() {
		s.speed = protocol.Normal
	}
	server, mode, speed := s.server(), s.mode, s.speed
	if s.profile = nil; server.Token != "" {
		background(s.app.tasks.life, s.app, server.Profile, func(profile protocol.Profile, err error) {
			if err == nil && server.Address == s.server().Address {
				s.profile = &profile
			}
		})
	}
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

func (s *scores) controls() controls {
	a, game := s.app, s.history.chosen()
	flip := on("scores/switch", a.say("hint.switch"), s.flip, "tab", "backtab")
	server, back := s.command(a, "scores/server", s.reload), a.back("scores/back", s)
	leaders := on("scores/leaders", a.say("leaders.hint"), func() { openLeaders(a, s.server(), "") }, a.free("t", "b")...)
	if !s.showBest {
		flip.keys = append(flip.keys, "right")
		return s.history.controls("scores/replay", s.watch, flip, leaders, tip(a.say("hint.replay"), "enter").when(game != nil && game.Replay != ""), server, back)
	}
	mode := either("scores/mode", a.say("hint.mode"), func(by int) {
		s.mode = ui.Cycle(s.offered.modeNames(), s.mode, by)
		s.reload()
	}, "left", "right")
	commands := []command{flip, leaders, mode}
	const hintedSpeeds = 3 // as many as 80 columns hold
	speeds := speedsOf(s.offered.modeNamed(s.mode))
	for i, speed := range speeds {
		if speed == s.speed && len(speeds) > hintedSpeeds {
			continue
		}
		commands = append(commands, on("scores/speed", a.language().Speed(speed), func() {
			s.speed = speed
			s.reload()
		}, strconv.Itoa(i+1)).when(!s.onCourse()))
	}
	return s.best.controls("", nil, append(commands, server, back)...)
}

// flip opens the best list on the game under the cursor.
func (s *scores) flip() {
	if game := s.history.chosen(); game != nil && !s.showBest {
		s.mode, s.speed = game.Mode, game.Speed
		s.reload()
	}
	s.showBest = !s.showBest
}

func (s *scores) watch(game protocol.Game) {
	if game.Replay != "" {
		watchReplay(s.app, s.server(), game.Replay)
	}
}

// rating is empty until it is known, and for a guest or an older server.
func (s *scores) rating(c *ui.Canvas, width int) []ui.Line {
	p := s.profile
	if p == nil {
		return nil
	} else if p.Rated == 0 {
		return ui.Wrapped(c.Say("scores.unrated"), width, c.Quiet())
	}
	figure, note := ui.Styled(c.Say("scores.your_rating")+" "+strconv.Itoa(p.Rating), c.Gold()), c.Say("scores.rated", "count", p.Rated, "level", p.Level)
	if both := figure.Add("  "+note, c.Quiet()); both.Width() <= width {
		return []ui.Line{both}
	}
	return append([]ui.Line{figure}, ui.Wrapped(note, width, c.Quiet())...)
}

func (s *scores) draw(c *ui.Canvas) {
	r := c.Page(c.Say("menu.scores"), s.app.places.serverName(s.server()), s.app.hintsOf(s)...)
	tab := func(title string, shown bool) ui.Span {
		if shown {
			return ui.Span{Text: "[" + title + "]", Style: c.Accent().Bolder()}
		}
		return ui.Span{Text: " " + title + " ", Style: c.Quiet(), Key: "tab"}
	}
	c.Write(r.After(1), 0, ui.Line{tab(c.Say("scores.mine"), !s.showBest), {Text: " "}, tab(c.Say("game.best"), s.showBest)})
	table := r.Below(1)
	if c.Roomy() {
		table = r.Below(2)
	}
	if s.showBest {
		c.WriteRight(r, 0, ui.Stepper(ui.Dotted(c.Mode(s.mode), c.Speed(s.speed)), c.Strong()))
		s.drawBest(c, table)
		return
	}
	if s.history.total > 0 {
		c.Right(r, 0, c.Say("scores.total", "count", s.history.total), c.Quiet())
	}
	rating := s.rating(c, table.W-2)
	for row, line := range rating {
		c.Write(table.After(2), row, line)
	}
	if table = table.Below(len(rating)); len(rating) > 0 && c.Roomy() {
		table = table.Below(1)
	}
	s.drawHistory(c, table)
}

func (s *scores) drawHistory(c *ui.Canvas, r grid.Rect) {
	empty := c.Say("scores.no_games")
	if s.server().Token == "" {
		empty = c.Say("error.bad_token")
	}
	if game := s.history.chosen(); game != nil && !game.Ranked && game.Unranked != "" {
		mark := scene.UnrankedMark(c, game.Unranked)
		if game.CountsOnMap {
			mark = c.Say("scores.counts_on_map")
		}
		c.Left(r.After(2), r.H-1, mark, c.Quiet())
		r.H--
	}
	var mapTitle string
	if slices.ContainsFunc(s.history.rows, func(game protocol.Game) bool { return game.Map != "" }) {
		mapTitle = c.Say("setup.map")
	}
	s.history.draw(s.app, c, r, empty, []ui.Column{
		{Title: "#", Number: true}, {Title: c.Say("game.score"), Number: true}, {Title: c.Say("setup.mode")}, {Title: c.Say("scores.place"), Number: true},
		{Title: c.Say("result.rating"), Number: true}, {Title: mapTitle},
		{Title: c.Say("scores.when"), Spare: true}, {Title: c.Say("setup.speed"), Spare: true},
	}, func(_ int, game protocol.Game) []ui.Line {
		score := strconv.Itoa(game.Score)
		if game.Mode == s.offered.course.Name {
			score = c.CourseRun(game.Millis, game.Score)
		} else if game.Unit != protocol.UnitPoints {
			score = c.Merit(game.Merit, game.Unit)
		}
		var place, rating, note ui.Line
		if game.Rating > 0 {
			rating = ui.Plain(fmt.Sprintf("%d %+d", game.Rating, game.RatingChange))
		}
		switch {
		case game.Mode == s.offered.course.Name: // a run has a place only in its day's table
		case game.Won:
			place = ui.Styled("★ "+c.Say("scores.won"), c.Gold())
		case game.Place > 0:
			place = ui.Plain(strconv.Itoa(game.Place))
		}
		if game.Map != "" {
			note = ui.Plain(c.Map(game.Map))
		} else if !game.Ranked && mapTitle == "" { // under that heading it would pass for a map
			note = ui.Styled(c.Say("scores.unranked"), c.Quiet())
		}
		return []ui.Line{
			ui.Styled(strconv.Itoa(game.Number), c.Quiet()), ui.Styled(score, c.Strong()), ui.Plain(c.Mode(game.Mode)), place,
			rating, note, ui.Styled(localTime(game.At), c.Quiet()), ui.Plain(c.Speed(game.Speed)),
		}
	})
}

func (s *scores) drawBest(c *ui.Canvas, r grid.Rect) {
	const podium = 3
	if s.onCourse() {
		s.best.draw(s.app, c, r, c.Say("course.nobody_yet"), scene.CourseColumns(c), func(_ int, score protocol.Score) []ui.Line {
			quicker := slices.IndexFunc(s.best.rows, func(other protocol.Score) bool { return other.Millis == score.Millis })
			return scene.CourseRow(c, protocol.DailyRow{Place: quicker + 1, Name: score.Name, Millis: score.Millis})
		})
		return
	}
	var unit protocol.Unit
	if len(s.best.rows) > 0 {
		unit = s.best.rows[0].Unit
	}
	var timeTitle string
	if slices.ContainsFunc(s.best.rows, func(score protocol.Score) bool { return score.Millis > 0 }) {
		timeTitle = c.Say("game.time")
	}
	s.best.draw(s.app, c, r, c.Say("scores.no_scores"), []ui.Column{
		{Title: "#", Number: true}, {Title: scene.MeritTitle(c, unit), Number: true}, {Title: timeTitle, Number: true},
		{Title: c.Say("common.name")}, {Title: c.Say("scores.when"), Spare: true},
	}, func(i int, score protocol.Score) []ui.Line {
		var took ui.Line
		if score.Millis > 0 {
			took = ui.Plain(c.RaceTime(score.Millis))
		}
		rank := c.Quiet()
		if i < podium {
			rank = c.Gold()
		}
		return []ui.Line{
			ui.Styled(strconv.Itoa(i+1), rank), ui.Styled(c.Merit(score.Score, score.Unit), c.Strong()), took,
			ui.Plain(score.Name), ui.Styled(localTime(score.At), c.Quiet()),
		}
	})
}
