package screen

import (
	"context"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

// A list fetches its rows a page at a time, as the cursor nears their end.
type list[T any] struct {
	// fetch gets the page after another, and runs off the loop.
	fetch  func(ctx context.Context, after string) (page[T], error)
	cursor ui.Cursor
	page[T]
	loading, loaded bool
	err             error
}

type page[T any] struct {
	rows  []T
	next  string
	total int
}

func (l *list[T]) load(a *App) {
	if l.loading || l.err != nil || l.loaded && (l.next == "" || !l.cursor.NearEnd(len(l.rows))) {
		return
	}
	l.loading = true
	after := l.next
	background(a.tasks.life, a, func(ctx context.Context) (page[T], error) { return l.fetch(ctx, after) }, func(p page[T], err error) {
		p.rows = append(l.rows, p.rows...)
		if l.page, l.loading, l.loaded, l.err = p, false, true, err; err != nil && len(l.rows) > 0 {
			a.warn(a.language().Explain(err))
		}
	})
}

// chosen returns the row under the cursor, or nil.
func (l *list[T]) chosen() *T {
	if l.cursor.At < len(l.rows) {
		return &l.rows[l.cursor.At]
	}
	return nil
}

// controls makes every row one that calls open, which may be nil.
func (l *list[T]) controls(name string, open func(T), commands ...command) controls {
	rows := make([]ui.Item, len(l.rows))
	for i := 0; i < len(rows) && open != nil; i++ {
		rows[i] = ui.Item{Name: name, Press: func() { open(l.rows[i]) }}
	}
	return controls{rows: rows, cursor: &l.cursor, commands: commands}
}

// draw shows the rows as a table, or says why there are none.
func (l *list[T]) draw(a *App, c *ui.Canvas, r grid.Rect, empty string, columns []ui.Column, row func(int, T) []ui.Line) {
	defer l.load(a)
	switch {
	case len(l.rows) > 0:
		t := ui.Table{Columns: columns}
		for i, item := range l.rows {
			t.Rows = append(t.Rows, row(i, item))
		}
		c.Table(r, t, &l.cursor)
	case l.err != nil:
		c.Centered(r, c.Explain(l.err), c.Danger())
	case l.loaded:
		c.Centered(r, empty, c.Quiet())
	}
}

// A shelf is the servers that hold the player's games, one of them on show.
type shelf struct {
	servers []client.Server
	shown   int
}

func (s *shelf) server() client.Server { return s.servers[s.shown] }

func (s *shelf) turn() { s.shown = (s.shown + 1) % len(s.servers) }

func (s *shelf) command(a *App, name string, reload func()) command {
	return on(name, a.say("hint.other_server"), func() {
		s.turn()
		reload()
	}, a.free("o", "p")...).when(len(s.servers) > 1)
}

// withShelf shows first the server that was last played on.
func withShelf(a *App, then func(shelf)) {
	attempt(a, a.say("common.connecting"), a.places.servers(), func(servers []client.Server, err error) {
		if err != nil {
			a.report(err)
			return
		}
		s := shelf{servers: servers}
		if s.turn(); s.server().Address != a.places.playedOn {
			s.shown = 0
		}
		then(s)
	})
}

func localTime(t time.Time) string { return t.Local().Format(time.DateTime) }
