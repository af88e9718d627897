package ui

import (
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/grid"
)

// An Item is one row of a menu or a form: something to press, a value to step
// through, or with neither only something to read.
type Item struct {
	// Name tells a control from all others, as "screen/control".
	Name         string
	Label, Value string
	// Key, in a Menu, takes the place of its number.
	Key string
	// Step moves to the next value (1) or the one before (-1).
	Step  func(by int)
	Press func()
}

// Choice is an Item that steps a value through choices.
func Choice[T comparable](name, label string, value T, choices []T, title func(T) string, set func(T)) Item {
	return Item{Name: name, Label: label, Value: title(value), Step: func(by int) { set(Cycle(choices, value, by)) }}
}

// Cycle returns the choice that is by places from value, going round.
func Cycle[T comparable](choices []T, value T, by int) T {
	if len(choices) == 0 {
		return value
	}
	return choices[(slices.Index(choices, value)+by+len(choices))%len(choices)]
}

// Operate acts on a key in a list of items.
func (cur *Cursor) Operate(key string, items []Item) {
	if cur.Move(key, len(items)) || cur.At >= len(items) {
		return
	}
	switch item, pressed := items[cur.At], key == "enter" || key == "space"; {
	case pressed && item.Press != nil:
		item.Press()
	case item.Step == nil:
	case pressed || key == "right":
		item.Step(1)
	case key == "left":
		item.Step(-1)
	}
}

// Form draws items from the top of r, and returns what is left below them.
func (c *Canvas) Form(r grid.Rect, items []Item, cur *Cursor) grid.Rect {
	t := Table{Columns: make([]Column, 2), Buttons: true, steps: map[int]bool{}}
	for i, item := range items {
		t.steps[i] = item.Step != nil && item.Press == nil
		value := Styled("  "+item.Value+"  ", c.Accent())
		if item.Step != nil && i == cur.At && !cur.Away {
			value = Stepper(item.Value, c.Accent())
		}
		t.Rows = append(t.Rows, []Line{Plain(item.Label), value})
	}
	return c.Table(r, t, cur)
}

// Stepper is a value between arrows that can be clicked.
func Stepper(value string, style grid.Style) Line {
	return Line{{Text: "‹ ", Style: style, Key: "left"}, {Text: value + " ›", Style: style, Key: "right"}}
}

// MenuKeys returns the key that chooses each entry: its own, or the next digit while there are any.
func MenuKeys(entries []Item) []string {
	keys, digit := make([]string, len(entries)), 1
	for i, entry := range entries {
		if keys[i] = entry.Key; entry.Key == "" && digit <= 9 {
			keys[i] = strconv.Itoa(digit)
			digit++
		}
	}
	return keys
}

// Menu draws numbered entries from the top of r, and returns what is left below them.
func (c *Canvas) Menu(r grid.Rect, entries []Item, cur *Cursor) grid.Rect {
	t := Table{Columns: make([]Column, 2), Buttons: true}
	for i, key := range MenuKeys(entries) {
		t.Rows = append(t.Rows, []Line{Styled(grid.Pad(strings.ToUpper(key), 1), c.Quiet()), Plain(entries[i].Label)})
	}
	return c.Table(r, t, cur)
}

// MenuWidth is the number of columns that a Menu of these entries takes.
func MenuWidth(entries []Item) int {
	widest := 0
	for _, entry := range entries {
		widest = max(widest, grid.Width(entry.Label))
	}
	return 2*pointerWidth + 1 + columnGap + widest
}
