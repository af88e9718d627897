package terminal

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/theme"
)

// An Event is one of these things.
type Event struct {
	// Key is a typed character, or a name such as "up", "enter", "ctrl-c" or "alt-b".
	Key string
	// Paste is text that the terminal has marked as pasted, and Burst several
	// characters that came at once unmarked. In both, Enter is "\n".
	Paste, Burst string
	// Clicked says that the left button went down at X, Y.
	Clicked bool
	X, Y    int
	// Wheel is -1 for a notch up, and 1 for a notch down.
	Wheel      int
	Background theme.Background
	Resized    bool
}

const (
	maxUnreadEvents = 128
	// maxTextRunes is where a paste is cut. No field takes as much.
	maxTextRunes = 4096

	// escapeGrace is how long past tcell's own wait an Esc may still turn out to
	// begin an arrow key that a slow link has split.
	escapeGrace = 70 * time.Millisecond
	// A character that follows Enter within lineGap was not typed by a hand.
	lineGap = 3 * time.Millisecond
	// A burst of longBurst characters may have been split on its way, and its
	// rest is awaited for burstGap.
	longBurst, burstGap = 32, 250 * time.Millisecond
	// pasteGap ends a paste whose closing mark is lost.
	pasteGap = 2 * time.Second
)

// Events delivers input until the terminal is closed.
func (t *Terminal) Events() <-chan Event { return t.events }

// Gone is closed when the terminal has hung up.
func (t *Terminal) Gone() <-chan struct{} { return t.gone }

// post drops what nobody reads: if the pump blocked, closing the terminal would hang.
func (t *Terminal) post(e Event) {
	select {
	case t.events <- e:
	default:
	}
}

// chunkEnd follows the events of the bytes that one read has brought.
type chunkEnd struct{ tcell.EventTime }

func (t *Terminal) feed(chunk []byte) {
	t.parser.ScanUTF8(respell(chunk))
	t.raw <- &chunkEnd{}
}

func (t *Terminal) pump() {
	defer close(t.pumped)
	g := &gatherer{post: t.post}
	g.keys.emit = g.add
	var due <-chan time.Time
	for {
		select {
		case <-due:
			g.keys.flush()
			g.flush()
		case <-t.closed:
			return
		case event := <-t.raw:
			if wait := g.take(event); wait > 0 {
				due = time.After(wait)
			}
		}
	}
}

// A gatherer holds characters back until it knows whether more belong with them.
type gatherer struct {
	post    func(Event)
	keys    keyJoiner
	text    []rune
	pasting bool
}

// take returns how long to wait for more before giving up what is held.
func (g *gatherer) take(event tcell.Event) time.Duration {
	switch event := event.(type) {
	case *tcell.EventKey:
		if key := nameOf(event); key != "" {
			g.keys.add(key)
		}
	case *tcell.EventPaste:
		g.keys.flush()
		g.flush()
		g.pasting = event.Start()
	case *tcell.EventMouse:
		g.point(event)
	case *chunkEnd:
		switch n := len(g.text); {
		case g.pasting || n >= longBurst:
		case n > 0 && g.text[n-1] == '\n' && len(g.keys.held) == 0:
			return lineGap
		default:
			g.flush()
		}
	}
	switch {
	case g.pasting:
		return pasteGap
	case len(g.text) >= longBurst:
		return burstGap
	case len(g.text)+len(g.keys.held) > 0:
		return escapeGrace
	}
	return 0
}

func (g *gatherer) add(key string) {
	switch char, typed := characterOf(key); {
	case typed:
		if len(g.text) < maxTextRunes {
			g.text = append(g.text, char)
		}
	case !g.pasting:
		g.flush()
		g.post(Event{Key: key})
	}
}

func (g *gatherer) flush() {
	switch text := string(g.text); {
	case text == "":
	case g.pasting:
		g.post(Event{Paste: text})
	case len(g.text) > 1:
		g.post(Event{Burst: text})
	default:
		g.post(Event{Key: KeyOf(g.text[0])})
	}
	g.text, g.pasting = nil, false
}

func (g *gatherer) point(event *tcell.EventMouse) {
	if g.pasting {
		return
	}
	g.flush()
	switch x, y := event.Position(); event.Buttons() {
	case tcell.ButtonPrimary:
		g.post(Event{Clicked: true, X: x, Y: y})
	case tcell.WheelUp:
		g.post(Event{Wheel: -1})
	case tcell.WheelDown:
		g.post(Event{Wheel: 1})
	}
}
