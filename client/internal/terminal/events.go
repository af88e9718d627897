package terminal

import (
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/theme"
)

// An Event is a key, news of the background, or a new size.
type Event struct {
	// Key is a typed character, or a name such as "up", "enter" or "ctrl-c".
	Key        string
	Background theme.Background
	Resized    bool
}

// Enough for a pasted address or line of chat.
const maxUnreadEvents = 512

// escapeGrace is how long past tcell's own wait an Esc may still turn out to
// begin an arrow key that a slow link has split.
const escapeGrace = 70 * time.Millisecond

// Events delivers input until the terminal is closed.
func (t *Terminal) Events() <-chan Event { return t.events }

// Gone is closed when the terminal has hung up.
func (t *Terminal) Gone() <-chan struct{} { return t.gone }

// post drops what nobody reads: if the pump blocked, closing the screen would hang.
func (t *Terminal) post(e Event) {
	select {
	case t.events <- e:
	default:
	}
}

func (t *Terminal) pump() {
	defer close(t.pumped)
	keys := keyJoiner{emit: func(key string) { t.post(Event{Key: key}) }}
	var grace <-chan time.Time
	for {
		select {
		case <-grace:
			keys.flush()
		case <-t.closed:
			return
		case event := <-t.raw:
			if key, is := event.(*tcell.EventKey); is {
				for _, name := range keysOf(key) {
					keys.add(name)
				}
				grace = time.After(escapeGrace)
			}
		}
	}
}

// keysOf returns nothing for a key that the game has no name for.
func keysOf(event *tcell.EventKey) []string {
	var keys []string
	if event.Modifiers() == tcell.ModAlt {
		// Esc and another key in quick succession look the same as Alt.
		keys = append(keys, "esc")
	}
	switch key := event.Key(); {
	case key == tcell.KeyRune:
		return append(keys, string(event.Rune()))
	case key == tcell.KeyLF || key == tcell.KeyCtrlJ:
		return append(keys, "enter")
	case key == tcell.KeyCtrlH:
		return append(keys, "backspace")
	case tcell.KeyNames[key] != "":
		return append(keys, strings.ToLower(tcell.KeyNames[key]))
	}
	return keys
}

// A keyJoiner turns Esc, [, A back into the arrow key that they were.
type keyJoiner struct {
	held []string
	emit func(key string)
}

func (j *keyJoiner) add(key string) {
	arrow := strings.Index("ABCD", key)
	switch {
	case len(j.held) == 1 && (key == "[" || key == "O"):
		j.held = append(j.held, key)
	case len(j.held) == 2 && len(key) == 1 && arrow >= 0:
		j.held = nil
		j.emit([...]string{"up", "down", "right", "left"}[arrow])
	case key == "esc":
		j.flush()
		j.held = []string{key}
	default:
		j.flush()
		j.emit(key)
	}
}

func (j *keyJoiner) flush() {
	for _, key := range j.held {
		j.emit(key)
	}
	j.held = nil
}
