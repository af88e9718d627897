package screen

import (
	"context"
	"net/url"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// replays lists the recorded rounds, newest first.
type replays struct {
	app *App
	shelf
	list *list[protocol.ReplayInfo]
}

func (a *App) openReplays() {
	a.withShelf(func(sh shelf) {
		s := &replays{app: a, shelf: sh}
		s.reload()
		a.open(s)
	})
}

func (s *replays) reload() {
	server := s.server()
	s.list = &list[protocol.ReplayInfo]{fetch: func(ctx context.Context, after string) (page[protocol.ReplayInfo], error) {
		found, err := server.Replays(ctx, client.Page{After: after})
		return page[protocol.ReplayInfo]{rows: found.Replays, next: found.Next}, err
	}}
}

func (s *replays) key(key string) {
	switch key = s.app.moving(key); {
	case back(key):
		s.app.close(s)
	case key == "o":
		s.turn()
		s.reload()
	case key == "enter" && s.list.chosen() != nil:
		s.app.watchReplay(s.server(), s.list.chosen().ID)
	default:
		s.list.cursor.Move(key, len(s.list.rows))
	}
}

// link is empty where there is none that others could open, or it is to be hidden.
func (s *replays) link() string {
	site := s.app.hosting.URL
	if !inner(s.server()) {
		site = s.server().Address.URL()
	}
	if s.list.chosen() == nil || site == "" || s.app.settings.HideInvitation {
		return ""
	}
	return site + "/replay/" + url.PathEscape(s.list.chosen().ID)
}

func (s *replays) draw(c *ui.Canvas) {
	const namesColumns = 36
	r := c.Page(c.Say("menu.replays"), s.app.serverName(s.server()),
		ui.Hint{Key: "Enter", Does: c.Say("hint.watch")}.When(s.list.chosen() != nil), s.hint(c), backHint(c))
	if link := s.link(); link != "" {
		rows := len(grid.Wrap(link, r.W))
		c.Paragraph(r.Below(r.H-rows), link, c.Accent())
		r.H -= rows + 1
	}
	s.list.draw(s.app, c, r, c.Say("replay.empty"), []ui.Column{
		{Title: c.Say("scores.when")}, {Title: c.Say("setup.mode")}, {Title: c.Say("rooms.players")},
	}, func(_ int, info protocol.ReplayInfo) []ui.Line {
		return []ui.Line{
			ui.Styled(localTime(info.At), c.Quiet()), ui.Styled(c.Mode(info.Mode), c.Strong()),
			ui.Plain(grid.Cut(strings.Join(info.Names, ", "), max(min(namesColumns, r.W-37), 10))),
		}
	})
}
