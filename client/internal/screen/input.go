package screen

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// typingPause is the silence after which someone whose field was taken away is
// thought to have noticed.
const typingPause = 2 * time.Second

// An interruption is a field that has closed under a typist's hands. What they
// go on typing still goes into it, rather than to the screen that took its place.
type interruption struct {
	field *ui.Field
	until time.Time
}

// interruptTyping must come before whatever closes a field unasked.
func (a *App) interruptTyping() {
	if field := a.top().controls().field; field != nil {
		a.interrupted = interruption{field, time.Now().Add(typingPause)}
	}
}

func (i *interruption) lasts() bool { return time.Now().Before(i.until) }

// absorbs reports whether a key belongs to the interrupted line. Enter and Esc
// end that, and so does an arrow, which goes on to steer.
func (i *interruption) absorbs(key string) bool {
	if !i.lasts() {
		return false
	}
	switch key {
	case "up", "down", "left", "right":
		*i = interruption{}
		return false
	case "enter", "esc":
		*i = interruption{}
	default:
		i.field.Edit(key)
		i.until = time.Now().Add(typingPause)
	}
	return true
}

func (a *App) dismissNotice() {
	if !a.notice.stays {
		a.notice = notice{}
	}
}

// key takes a key as the terminal names it.
func (a *App) key(key string) {
	if a.top().controls().field == nil && a.interrupted.absorbs(key) {
		return
	}
	a.dismissNotice()
	if c := a.top().controls(); c.field != nil {
		if !c.run(key, key) {
			c.field.Edit(key)
		}
		return
	}
	// Esc and another key in quick succession look the same as Alt.
	if rest, alt := strings.CutPrefix(key, "alt-"); alt {
		a.press("esc")
		key = rest
	}
	// Ctrl with an arrow matters only in a field.
	if rest, ctrl := strings.CutPrefix(key, "ctrl-"); ctrl && utf8.RuneCountInString(rest) > 1 {
		key = rest
	}
	for _, meant := range a.settings.Meant(key) {
		a.press(meant)
	}
}

// press operates the top screen's control that has a key.
func (a *App) press(key string) {
	if a.done {
		return
	}
	c, moving := a.top().controls(), key
	if action := a.settings.Action(key); action <= settings.Right {
		moving = string(headingOf(action))
	}
	switch {
	case c.run(key, key) || c.run(moving, moving) || c.run(anyKey, key):
	case key == "?":
		a.openHelp()
	case c.cursor != nil:
		c.operateRows(moving)
	}
}

func headingOf(action settings.Action) protocol.Dir {
	return [...]protocol.Dir{
		settings.Up: protocol.Up, settings.Down: protocol.Down, settings.Left: protocol.Left, settings.Right: protocol.Right,
	}[action]
}

func (a *App) click(x, y int) {
	a.interrupted = interruption{}
	a.dismissNotice()
	c := a.top().controls()
	target, hit := a.targets.At(x, y)
	if hit && target.Row != ui.NoRow && c.cursor != nil {
		c.cursor.At = target.Row
	}
	if target.Key != "" {
		a.press(target.Key)
	} else {
		c.run(anyKey, "")
	}
}

func (a *App) roll(by int) {
	if c := a.top().controls(); c.cursor != nil {
		c.cursor.Roll(by, len(c.rows))
	}
}

// paste never presses anything: text goes into a field, or nowhere.
func (a *App) paste(text string) {
	a.dismissNotice()
	switch c := a.top().controls(); {
	case c.field != nil:
		if !c.field.Paste(text) {
			a.warn(a.say("terminal.paste_cut", "limit", c.field.MaxRunes))
		}
	case a.interrupted.lasts():
		a.interrupted.field.Paste(text)
	case c.paste != nil:
		if c.paste(); a.top().controls().field != nil {
			a.paste(text)
		}
	}
}

// burst takes characters that came all at once, with "\n" for Enter. They are
// keys that a slow link has bunched, or a paste that the terminal did not mark.
func (a *App) burst(text string) {
	if a.looksPasted(text) {
		a.paste(text)
		return
	}
	for _, char := range text {
		if !a.done {
			a.key(terminal.KeyOf(char))
		}
	}
}

// looksPasted tells text by its going on after a line's end, or by more
// different characters, steering apart, than anyone presses ahead.
func (a *App) looksPasted(text string) bool {
	const mostAhead = 2
	text = strings.TrimRight(text, "\n")
	if a.top().controls().field != nil || a.interrupted.lasts() {
		return strings.Contains(text, "\n")
	}
	others := map[rune]bool{}
	for _, char := range text {
		if !unicode.IsSpace(char) && len(a.free(a.settings.Meant(string(char))...)) > 0 {
			others[char] = true
		}
	}
	_, laterLines, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	return len(others) > mostAhead || len(others) > 0 && strings.ContainsFunc(laterLines, unicode.IsLetter)
}
