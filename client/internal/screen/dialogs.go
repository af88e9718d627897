package screen

import (
	"context"
	"slices"
	"strings"
	"time"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

// floating makes a screen a dialog.
type floating struct{}

func (floating) floats() {}

// A question stays until it is answered. With no yes, it is only read.
type question struct {
	floating
	app         *App
	title, text string
	// verb says what yes does.
	verb string
	yes  func()
	// others are further answers.
	others []command
	// scrolled is the number of lines above the first on show, and hidden of all that don't fit.
	scrolled, hidden int
}

func (a *App) alert(title, text string) { a.open(&question{app: a, title: title, text: text}) }

func (a *App) report(err error) { a.alert(a.say("common.failed"), a.explain(err)) }

func (a *App) ask(text, verb string, yes func()) {
	a.open(&question{app: a, text: text, verb: verb, yes: yes})
}

func (q *question) draw(c *ui.Canvas) {
	lines := ui.Wrapped(q.text, c.DialogWidth(), grid.Style{})
	// Further answers stand inside, where a narrow box does not drop them.
	if others := q.app.hints(q.others...); len(others) > 0 {
		lines = append(lines, nil, c.Hints(c.DialogWidth(), others...))
	}
	q.hidden = max(len(lines)-c.DialogHeight(), 0)
	q.scrolled = min(max(q.scrolled, 0), q.hidden)
	inside := c.Dialog(c.Bounds(), q.title, ui.Widest(lines), len(lines), q.app.hints(q.answers()...)...)
	for row, line := range lines[q.scrolled:] {
		c.Write(inside, row, line)
	}
}

func (q *question) controls() controls {
	return controls{commands: slices.Concat(q.answers(), q.others)}
}

func (q *question) answers() []command {
	a, dismiss := q.app, func() { q.app.close(q) }
	scroll := either("question/scroll", a.say("hint.more"), func(by int) { q.scrolled += by }, "up", "down").when(q.hidden > 0)
	if q.yes == nil {
		return []command{scroll, on("question/close", a.say("hint.close"), dismiss, "enter", "esc")}
	}
	yes := on("question/yes", q.verb, func() { dismiss(); q.yes() }, a.free("enter", "y")...)
	no := on("question/no", a.say("hint.cancel"), dismiss, a.free("esc", "n")...)
	return []command{scroll, yes, no}
}

// A prompt asks for one line.
type prompt struct {
	floating
	app           *App
	title, advice string
	field         ui.Field
	accept        func(text string)
}

func (p *prompt) draw(c *ui.Canvas) {
	width := c.DialogWidth()
	lines := append([]ui.Line{c.Typing(p.field, width), nil}, ui.Wrapped(p.advice, width, c.Quiet())...)
	inside := c.Dialog(c.Bounds(), p.title, width, len(lines), p.app.hintsOf(p)...)
	for row, line := range lines {
		c.Write(inside, row, line)
	}
}

func (p *prompt) controls() controls { return p.controlsOf(p) }

// controlsOf takes the screen that is open, which may be one that embeds p.
func (p *prompt) controlsOf(open screen) controls {
	a := p.app
	return controls{field: &p.field, commands: []command{
		on("prompt/done", a.say("hint.done"), func() {
			a.close(open)
			p.accept(strings.TrimSpace(p.field.Text))
		}, "enter"),
		on("prompt/cancel", a.say("hint.cancel"), func() { a.close(open) }, "esc"),
	}}
}

// A popup is a small form whose items may change while it is open.
type popup struct {
	floating
	app    *App
	title  string
	items  func() []ui.Item
	cursor ui.Cursor
}

func (p *popup) draw(c *ui.Canvas) {
	const leastWidth, decoration = 30, 9
	items, labels, values := p.items(), 0, 0
	for _, item := range items {
		labels, values = max(labels, grid.Width(item.Label)), max(values, grid.Width(item.Value))
	}
	inside := c.Dialog(c.Bounds(), p.title, max(labels+values+decoration, leastWidth), c.RowsFor(len(items)-1)+1, p.app.hintsOf(p)...)
	c.Form(inside, items, &p.cursor)
}

func (p *popup) controls() controls {
	return controls{rows: p.items(), cursor: &p.cursor, commands: []command{tip(p.app.say("hint.choose"), "enter"), p.app.back("popup/back", p)}}
}

// Most waits end before anyone would notice, and a box that flashed would be worse.
const patience = 250 * time.Millisecond

// A wait covers the screen while the player waits for a server.
type wait struct {
	floating
	app    *App
	text   string
	since  time.Time
	cancel context.CancelFunc
	// entered remembers an Enter that was typed ahead.
	entered bool
}

// attempt is background work that the player waits for, and may cancel.
func attempt[T any](a *App, text string, work func(context.Context) (T, error), then func(T, error)) *wait {
	ctx, cancel := context.WithCancel(a.tasks.life)
	w := &wait{app: a, text: text, since: time.Now(), cancel: cancel}
	a.open(w)
	background(ctx, a, work, func(result T, err error) {
		defer cancel()
		if !a.isOpen(w) {
			a.tasks.working.Go(func() { discard(result, err) })
			return
		}
		a.close(w)
		then(result, err)
	})
	return w
}

func (w *wait) draw(c *ui.Canvas) {
	if c.RedrawAt(w.since.Add(patience)); c.Now.Sub(w.since) >= patience {
		c.Message(c.Bounds(), "", ui.Wrapped(w.text, c.DialogWidth(), c.Strong()), w.app.hintsOf(w)...)
	}
}

func (w *wait) controls() controls {
	return controls{commands: []command{
		on("wait/ahead", "", func() { w.entered = true }, "enter"),
		on("wait/cancel", w.app.say("hint.cancel"), func() {
			w.cancel()
			w.app.close(w)
		}, "esc"),
	}}
}
