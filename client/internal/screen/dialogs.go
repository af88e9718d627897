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
}

func (a *App) alert(title, text string) { a.open(&question{app: a, title: title, text: text}) }

func (a *App) report(err error) { a.alert(a.say("common.failed"), a.explain(err)) }

func (a *App) ask(text, verb string, yes func()) {
	a.open(&question{app: a, text: text, verb: verb, yes: yes})
}

func (q *question) draw(c *ui.Canvas) {
	hints := []ui.Hint{{Key: "Enter", Does: c.Say("hint.close")}}
	if q.yes != nil {
		hints = []ui.Hint{{Key: "Enter", Does: q.verb}, {Key: "Esc", Does: c.Say("hint.cancel")}}
	}
	lines := ui.Wrapped(q.text, c.DialogWidth(), grid.Style{})
	inside := c.Dialog(c.Bounds(), q.title, ui.Widest(lines), len(lines), hints...)
	for row, line := range lines {
		c.Write(inside, row, line)
	}
}

func (q *question) key(key string) {
	switch strings.ToLower(key) {
	case "enter", "y":
		if q.app.close(q); q.yes != nil {
			q.yes()
		}
	case "esc", "n":
		q.app.close(q)
	}
}

// A prompt asks for one line.
type prompt struct {
	floating
	app           *App
	title, advice string
	field         ui.Field
	accept        func(text string)
}

func (*prompt) typing() bool { return true }

func (p *prompt) draw(c *ui.Canvas) {
	width := c.DialogWidth()
	lines := append([]ui.Line{c.Typing(p.field, width), nil}, ui.Wrapped(p.advice, width, c.Quiet())...)
	inside := c.Dialog(c.Bounds(), p.title, width, len(lines),
		ui.Hint{Key: "Enter", Does: c.Say("hint.done")}, ui.Hint{Key: "Esc", Does: c.Say("hint.cancel")})
	for row, line := range lines {
		c.Write(inside, row, line)
	}
}

func (p *prompt) key(key string) {
	switch key {
	case "enter":
		p.app.close(p)
		p.accept(strings.TrimSpace(p.field.Text))
	case "esc":
		p.app.close(p)
	default:
		p.field.Edit(key)
	}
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
	inside := c.Dialog(c.Bounds(), p.title, max(labels+values+decoration, leastWidth), len(items),
		ui.Hint{Key: "Enter", Does: c.Say("hint.choose")}, ui.Hint{Key: "Esc", Does: c.Say("hint.back")})
	c.Form(inside, items, &p.cursor)
}

func (p *popup) key(key string) {
	if key = p.app.moving(key); back(key) {
		p.app.close(p)
	} else {
		p.cursor.Operate(key, p.items())
	}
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
	ctx, cancel := context.WithCancel(a.life)
	w := &wait{app: a, text: text, since: time.Now(), cancel: cancel}
	a.open(w)
	background(ctx, a, work, func(result T, err error) {
		defer cancel()
		if !slices.Contains(a.stack, screen(w)) {
			a.working.Go(func() { discard(result, err) })
			return
		}
		a.close(w)
		then(result, err)
	})
	return w
}

func (w *wait) draw(c *ui.Canvas) {
	if c.RedrawAt(w.since.Add(patience)); c.Now.Sub(w.since) >= patience {
		c.Message(c.Bounds(), "", ui.Wrapped(w.text, c.DialogWidth(), c.Strong()), ui.Hint{Key: "Esc", Does: c.Say("hint.cancel")})
	}
}

func (w *wait) key(key string) {
	if w.entered = w.entered || key == "enter"; key == "esc" {
		w.cancel()
		w.app.close(w)
	}
}
