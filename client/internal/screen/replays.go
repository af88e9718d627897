package screen

import (
	"context"
	"net/url"
	"strconv"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/course"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// replays lists the recorded rounds, newest first.
type replays struct {
	app *App
	shelf
	list *list[protocol.ReplayInfo]
	// course names the mode whose rounds are runs, once that is known.
	course string
}

func openReplays(a *App) {
	withShelf(a, func(sh shelf) {
		s := &replays{app: a, shelf: sh}
		s.reload()
		a.open(s)
	})
}

func (s *replays) reload() {
	server := s.server()
	background(s.app.tasks.life, s.app, server.Info, func(info protocol.Info, _ error) { s.course = course.Mode(info).Name })
	s.list = &list[protocol.ReplayInfo]{fetch: func(ctx context.Context, after string) (page[protocol.ReplayInfo], error) {
		found, err := server.Replays(ctx, client.Page{After: after})
		return page[protocol.ReplayInfo]{rows: found.Replays, next: found.Next}, err
	}}
}

func (s *replays) controls() controls {
	a := s.app
	return s.list.controls("replays/watch", func(info protocol.ReplayInfo) { watchReplay(a, s.server(), info.ID) },
		tip(a.say("hint.watch"), "enter").when(s.list.chosen() != nil), copying(a, "replays/copy", s.link()),
		s.command(a, "replays/server", s.reload), a.back("replays/back", s))
}

// link is empty where there is none that others could open.
func (s *replays) link() string {
	site := s.app.places.hosting.URL
	if !inner(s.server()) {
		site = s.server().Address.URL()
	}
	if s.list.chosen() == nil || site == "" {
		return ""
	}
	return site + "/replay/" + url.PathEscape(s.list.chosen().ID)
}

func (s *replays) draw(c *ui.Canvas) {
	const namesColumns = 36
	r := c.Page(c.Say("menu.replays"), s.app.places.serverName(s.server()), s.app.hintsOf(s)...)
	if link := s.link(); link != "" && !s.app.settings.HideInvitation {
		rows := len(grid.Wrap(link, r.W))
		c.Paragraph(r.Below(r.H-rows), link, c.Accent())
		r.H -= rows + 1
	}
	s.list.draw(s.app, c, r, c.Say("replay.empty"), []ui.Column{
		{Title: c.Say("scores.when")}, {Title: c.Say("setup.mode")}, {Title: c.Say("game.score"), Number: true},
		{Title: c.Say("game.time"), Number: true, Spare: true}, {Title: c.Say("rooms.players")},
	}, func(_ int, info protocol.ReplayInfo) []ui.Line {
		score, length := "", c.Merit(info.Ticks, protocol.UnitTicks)
		if info.Score > 0 {
			score = strconv.Itoa(info.Score)
		}
		if info.Millis > 0 {
			length = text.Clock(info.Millis)
		}
		if info.Mode == s.course {
			score, length = c.CourseRun(0, info.Score), c.RaceTime(info.Millis)
		}
		return []ui.Line{
			ui.Styled(localTime(info.At), c.Quiet()), ui.Styled(c.Mode(info.Mode), c.Strong()), ui.Plain(score), ui.Plain(length),
			ui.Plain(grid.Cut(strings.Join(info.Names, ", "), max(min(namesColumns, r.W-55), 10))),
		}
	})
}
