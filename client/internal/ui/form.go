package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"snake.example/snake/client/internal/grid"
)

// An Item is one row of a form: a value to step through, or something to press.
type Item struct {
	Label, Value string
	// Step moves to the next value (1) or the one before (-1).
	Step  func(by int)
	Press func()
}

// Choice is an Item that steps a value through choices.
func Choice[T comparable](label string, value T, choices []T, title func(T) string, set func(T)) Item {
	return Item{Label: label, Value: title(value), Step: func(by int) { set(Cycle(choices, value, by)) }}
}

// Cycle returns the choice that is by places from value, going round.
func Cycle[T comparable](choices []T, value T, by int) T {
	if len(choices) == 0 {
		return value
	}
	return choices[(slices.Index(choices, value)+by+len(choices))%len(choices)]
}

// Operate acts on a key in a form.
func (cur *Cursor) Operate(key string, items []Item) {
	if cur.Move(key, len(items)) || cur.At >= len(items) {
		return
	}
	switch item, pressed := items[cur.At], key == "enter" || key == " "; {
	case pressed && item.Press != nil:
		item.Press()
	case item.Step == nil:
	case pressed || key == "right":
		item.Step(1)
	case key == "left":
		item.Step(-1)
	}
}

// Form draws items from the top of r.
func (c *Canvas) Form(r grid.Rect, items []Item, cur *Cursor) {
	t := Table{Columns: make([]Column, 2)}
	for i, item := range items {
		value := "  " + item.Value + "  "
		if item.Step != nil && i == cur.At {
			value = "‹ " + item.Value + " ›"
		}
		t.Rows = append(t.Rows, []Line{Plain(item.Label), Styled(value, c.Accent())})
	}
	c.Table(r, t, cur)
}

// A Field is a line being typed.
type Field struct {
	Text     string
	MaxRunes int
}

// Edit acts on a key that types or erases.
func (f *Field) Edit(key string) {
	switch {
	case key == "backspace" || key == "backspace2":
		f.Text = withoutLastCharacter(f.Text)
	case key == "ctrl-u":
		f.Text = ""
	case key == "ctrl-w":
		f.Text = f.Text[:strings.LastIndex(strings.TrimRight(f.Text, " "), " ")+1]
	case utf8.RuneCountInString(key) == 1 && utf8.RuneCountInString(f.Text) < f.MaxRunes:
		f.Text += key
	}
}

func withoutLastCharacter(text string) string {
	start := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		start, _ = characters.Positions()
	}
	return text[:start]
}

// Typing is a field with its prompt and cursor, in at most width columns.
func (c *Canvas) Typing(f Field, width int) Line {
	return Line{{"› ", c.Accent().Bolder()}, {Text: grid.Tail(f.Text, width-3)}, {" ", grid.Style{Reverse: true}}}
}
