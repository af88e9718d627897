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

// input leads keys, clicks and pastes to the controls of the top screen.
type input struct {
	app *App
	// targets are those of the picture on show.
	targets     ui.Targets
	interrupted interruption
}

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
func (in *input) interruptTyping() {
	if field := in.app.top().controls().field; field != nil {
		in.interrupted = interruption{field, time.Now().Add(typingPause)}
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

// key takes a key as the terminal names it.
func (in *input) key(key string) {
	if in.app.top().controls().field == nil && in.interrupted.absorbs(key) {
		return
	}
	in.app.dismissNotice()
	if c := in.app.top().controls(); c.field != nil {
		if !c.run(key, key) {
			c.field.Edit(key)
		}
		return
	}
	// Esc and another key in quick succession look the same as Alt.
	if rest, alt := strings.CutPrefix(key, "alt-"); alt {
		in.press("esc")
		key = rest
	}
	// Ctrl with an arrow matters only in a field.
	if rest, ctrl := strings.CutPrefix(key, "ctrl-"); ctrl && utf8.RuneCountInString(rest) > 1 {
		key = rest
	}
	for _, meant := range in.app.settings.Meant(key) {
		in.press(meant)
	}
}

// press operates the top screen's control that has a key.
func (in *input) press(key string) {
	if in.app.done {
		return
	}
	c, moving := in.app.top().controls(), key
	if action := in.app.settings.Action(key); action <= settings.Right {
		moving = string(headingOf(action))
	}
	switch {
	case c.run(key, key) || c.run(moving, moving) || c.run(anyKey, key):
	case key == "?":
		openHelp(in.app)
	case c.cursor != nil:
		c.operateRows(moving)
	}
}

func headingOf(action settings.Action) protocol.Dir {
	return [...]protocol.Dir{
		settings.Up: protocol.Up, settings.Down: protocol.Down, settings.Left: protocol.Left, settings.Right: protocol.Right,
	}[action]
}

func (in *input) click(x, y int) {
	in.interrupted = interruption{}
	in.app.dismissNotice()
	c := in.app.top().controls()
	target, hit := in.targets.At(x, y)
	if hit && target.Row != ui.NoRow && c.cursor != nil {
		c.cursor.At = target.Row
	}
	if target.Key != "" {
		in.press(target.Key)
	} else {
		c.run(anyKey, "")
	}
}

func (in *input) roll(by int) {
	if c := in.app.top().controls(); c.cursor != nil {
		c.cursor.Roll(by, len(c.rows))
	}
}

// paste never presses anything: text goes into a field, or nowhere.
func (in *input) paste(text string) {
	in.app.dismissNotice()
	switch c := in.app.top().controls(); {
	case c.field != nil:
		if !c.field.Paste(text) {
			in.app.warn(in.app.say("terminal.paste_cut", "limit", c.field.MaxRunes))
		}
	case in.interrupted.lasts():
		in.interrupted.field.Paste(text)
	case c.paste != nil:
		if c.paste(); in.app.top().controls().field != nil {
			in.paste(text)
		}
	}
}

// burst takes characters that came all at once, with "\n" for Enter. They are
// keys that a slow link has bunched, or a paste that the terminal did not mark.
func (in *input) burst(text string) {
	if in.looksPasted(text) {
		in.paste(text)
		return
	}
	for _, char := range text {
		if !in.app.done {
			in.key(terminal.KeyOf(char))
		}
	}
}

// looksPasted tells text by its going on after a line's end, or by more
// different characters, steering apart, than anyone presses ahead.
func (in *input) looksPasted(text string) bool {
	const mostAhead = 2
	text = strings.TrimRight(text, "\n")
	if in.app.top().controls().field != nil || in.interrupted.lasts() {
		return strings.Contains(text, "\n")
	}
	others := map[rune]bool{}
	for _, char := range text {
		if !unicode.IsSpace(char) && len(in.app.free(in.app.settings.Meant(string(char))...)) > 0 {
			others[char] = true
		}
	}
	_, laterLines, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	return len(others) > mostAhead || len(others) > 0 && strings.ContainsFunc(laterLines, unicode.IsLetter)
}
