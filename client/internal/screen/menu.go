package screen

import (
	"time"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

type welcome struct {
	app   *App
	since time.Time
}

func (w *welcome) controls() controls {
	return controls{commands: []command{on("welcome/start", "", func() { w.app.close(w) }, anyKey)}}
}

func (w *welcome) draw(c *ui.Canvas) {
	// A client left at its welcome falls still, and so costs nothing.
	const period, restAfter, spacing = 140 * time.Millisecond, time.Minute, 7
	beat := 0
	if c.Now.Sub(w.since) < restAfter {
		beat = c.Beat(w.since, period)
	}
	art := logo(c, c.Roomy())
	r := c.Bounds().Center(c.Bounds().W, len(art)+spacing)
	r = c.Stack(r, art...)
	crawl(c, r.Below(1).Center(ui.Widest(art), r.H-1), beat)
	bounce := [...]int{2, 1, 0, 0, 0, 1, 2, 2}[beat%8]
	c.Middle(r, spacing-3+bounce, c.Say("menu.press_any_key"), c.Strong())
}

func logo(c *ui.Canvas, large bool) []ui.Line {
	if art := c.Enlarged(ui.Logo, 2*max(c.Scale()-1, 1), c.Logo); large && ui.Widest(art) <= c.Bounds().W {
		return art
	}
	return c.Small(ui.Logo, c.Logo)
}

// crawl sends a snake along r's top row, after an apple.
func crawl(c *ui.Canvas, r grid.Rect, beat int) {
	const length, gold = 6, 1
	cells, skin := r.W/2, c.Skin(gold)
	head, apple := (beat+length)%(cells+length+1), cells-3
	put := func(cell int, text string, style grid.Style) {
		if cell >= 0 && cell < cells {
			c.Text(r.X+2*cell, r.Y, text, style)
		}
	}
	if head < apple {
		put(apple, "()", c.Danger().Bolder())
	}
	for i := 1; i < length; i++ {
		put(head-i, skin.Body, skin.Style)
	}
	put(head, ":>", skin.Face)
}

type menu struct {
	app    *App
	cursor ui.Cursor
}

// entries hold their descriptions as their values.
func (m *menu) entries() []ui.Item {
	a := m.app
	entry := func(name, title, about string, press func()) ui.Item {
		return ui.Item{Name: name, Label: title, Value: about, Press: press}
	}
	return []ui.Item{
		entry("menu/quick-race", a.say("menu.quick_race"), a.say("menu.quick_race_note"), func() {
			travel(a, trip{find: a.places.roomServer(), join: protocol.Join{Speed: speedIn(protocol.ModeInfo{}, a.Speed)}})
		}),
		courseEntry(a),
		entry("menu/solo", a.say("menu.solo"), a.say("menu.solo_note"), func() { openSolo(a) }),
		entry("menu/rooms", a.say("menu.rooms"), a.say("menu.rooms_note"), func() { openRooms(a) }),
		entry("menu/continue", a.say("menu.continue"), a.say("menu.continue_note"), func() { openSaves(a) }),
		entry("menu/scores", a.say("menu.scores"), a.say("menu.scores_note"), func() { openScores(a) }),
		entry("menu/replays", a.say("menu.replays"), a.say("menu.replays_note"), func() { openReplays(a) }),
		entry("menu/settings", a.say("menu.settings"), a.say("menu.settings_note"), func() { a.open(&preferences{app: a}) }),
		entry("menu/about", a.say("menu.about"), a.say("menu.about_note"), func() { a.open(&about{a}) }),
		entry("menu/exit", a.say("menu.exit"), a.say("menu.exit_note"), func() { a.done = true }),
	}
}

func (m *menu) controls() controls {
	a, entries := m.app, m.entries()
	return controls{rows: entries, cursor: &m.cursor, numbered: len(entries), commands: []command{
		tip(a.say("hint.move"), "up", "down"), tip(a.say("hint.choose"), "enter"), helpCommand(a),
		// A Q too many after a game must not end the client.
		on("menu/to-exit", "", func() { m.cursor.At = len(entries) - 1 }, a.free("q")...),
	}}
}

func (m *menu) draw(c *ui.Canvas) {
	entries, stage, width := m.entries(), c.Stage(), 18+8*c.Scale()
	hints := c.Hints(stage.W-2, m.app.hintsOf(m)...)
	c.Foot(stage, nil)
	c.WriteMiddle(c.Footer, 0, hints)
	stage.H--

	head, tail := []ui.Line{ui.Styled("SNAKE", c.Accent().Bolder())}, []ui.Line{m.whereabouts(c)}
	about := ui.Styled(entries[m.cursor.At].Value, c.Accent())
	if c.Roomy() {
		head, tail = append(logo(c, true), make([]ui.Line, c.Scale())...), append(make([]ui.Line, c.Scale()), about, m.whereabouts(c))
	} else if art := logo(c, false); len(art)+len(entries)+len(tail) <= stage.H {
		head = art
	}
	rows := c.RowsFor(len(entries)-1) + 1
	r := c.Stack(stage.Center(stage.W, len(head)+rows+len(tail)), head...)
	list := r.Center(max(width, ui.MenuWidth(entries)), r.H)
	list.H = rows
	c.Menu(list, entries, &m.cursor)
	c.Stack(r.Below(rows), tail...)
}

func (m *menu) whereabouts(c *ui.Canvas) ui.Line {
	a, where := m.app, ""
	switch {
	case a.places.found == nil:
	case inner(*a.places.found) && a.places.hosting.URL != "":
		where = c.Say("menu.hosting")
	default:
		where = c.Say("menu.playing_on", "server", a.places.serverName(*a.places.found))
	}
	return ui.Styled(ui.Dotted(a.playerName(), where), c.Quiet())
}
