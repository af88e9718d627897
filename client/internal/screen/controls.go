package screen

import (
	"slices"

	"snake.example/snake/client/internal/ui"
)

// controls are all that a player can do on a screen at one moment. Keys, clicks
// and the hints on show all come from them. Each has a name of the form
// "screen/control", by which a test finds those that it has not operated.
type controls struct {
	commands []command
	// cursor runs through rows, of which the first few may be numbered.
	rows     []ui.Item
	cursor   *ui.Cursor
	numbered int
	// field gets every key that is not a command's.
	field *ui.Field
	// paste opens a field for text that is pasted while there is none.
	paste func()
}

// A command is a control with keys of its own. The zero command does nothing.
type command struct {
	name  string
	keys  []string
	press func(key string)
	// does is its hint, if it has one. That shows the first key, or both of a
	// pair, unless there is a title.
	does, title string
	pair        bool
}

// anyKey stands for every key that no other command has, and for a click.
const anyKey = "any"

func on(name, does string, press func(), keys ...string) command {
	return command{name: name, keys: keys, does: does, press: func(string) { press() }}
}

// either is a command whose keys alternate between back (-1) and on (1).
func either(name, does string, step func(by int), keys ...string) command {
	return command{name: name, keys: keys, does: does, pair: true, press: func(key string) { step(slices.Index(keys, key)%2*2 - 1) }}
}

// tip is a hint for keys that work the rows.
func tip(does string, keys ...string) command {
	return command{keys: keys, does: does, pair: len(keys) == 2}
}

func (c command) when(applies bool) command {
	if !applies {
		return command{}
	}
	return c
}

func (c command) hintedIf(hinted bool) command {
	if !hinted {
		c.does = ""
	}
	return c
}

// run presses the first command that has the key, and reports whether there is one.
func (c controls) run(has, key string) bool {
	i := slices.IndexFunc(c.commands, func(c command) bool { return c.press != nil && slices.Contains(c.keys, has) })
	if i >= 0 {
		c.commands[i].press(key)
	}
	return i >= 0
}

func (c controls) operateRows(key string) {
	if i := slices.Index(ui.MenuKeys(c.rows[:c.numbered]), key); i >= 0 && key != "" {
		c.cursor.At, key = i, "enter"
	}
	c.cursor.Operate(key, c.rows)
}

func (a *App) back(name string, s screen) command {
	return on(name, a.say("hint.back"), func() { a.close(s) }, a.backKeys()...)
}
