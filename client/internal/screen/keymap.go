package screen

import (
	"slices"
	"strings"
	"unicode/utf8"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
)

// A keymap knows which of the player's keys steer, and what to call each key.
type keymap struct{ *profile }

func (k keymap) actionTitle(action settings.Action) string {
	return [...]string{
		settings.Up: k.say("keys.up"), settings.Down: k.say("keys.down"), settings.Left: k.say("keys.left"), settings.Right: k.say("keys.right"),
		settings.Pause: k.say("keys.pause"), settings.Quit: k.say("keys.save_and_leave"), settings.Why: k.say("why.title"),
	}[action]
}

func (k keymap) keyTitle(key string) string {
	if arrow := slices.Index([]string{"up", "down", "left", "right"}, key); arrow >= 0 {
		return [...]string{"↑", "↓", "←", "→"}[arrow]
	} else if key == "space" {
		return k.say("keys.space")
	}
	_, first := utf8.DecodeRuneInString(key)
	return strings.ToUpper(key[:first]) + key[first:]
}

func (k keymap) keysOf(keys []string) string {
	titles := make([]string, len(keys))
	for i, key := range keys {
		titles[i] = k.keyTitle(key)
	}
	return strings.Join(titles, " ")
}

// keyOf names an action's first key, or none.
func (k keymap) keyOf(action settings.Action) string {
	keys := k.settings.Keys[action]
	return k.keysOf(keys[:min(len(keys), 1)])
}

// steeringSets spells each whole set of four keys, as in WASD.
func (k keymap) steeringSets() []string {
	var sets []string
	for i := 0; ; i++ {
		set := ""
		for _, action := range [...]settings.Action{settings.Up, settings.Left, settings.Down, settings.Right} {
			if i >= len(k.settings.Keys[action]) {
				return sets
			}
			set += k.keyTitle(k.settings.Keys[action][i])
		}
		sets = append(sets, strings.NewReplacer("↑←↓→", k.say("keys.arrows"), "KHJL", "HJKL").Replace(set))
	}
}

func (k keymap) steeringKeys() string {
	sets := k.steeringSets()
	return strings.Join(sets[:min(len(sets), 2)], "/")
}

func (k keymap) hintsOf(s screen) []ui.Hint { return k.hints(s.controls().commands...) }

func (k keymap) hints(commands ...command) []ui.Hint {
	var hints []ui.Hint
	for _, c := range commands {
		if c.does == "" || len(c.keys) == 0 {
			continue
		}
		hint := ui.Hint{Key: k.keyTitle(c.keys[0]), Does: c.does, Presses: c.keys[:1]}
		if c.title != "" {
			hint.Key = c.title
		} else if c.pair {
			hint.Key, hint.Presses = hint.Key+k.keyTitle(c.keys[1]), c.keys[:2]
		}
		hints = append(hints, hint)
	}
	return hints
}

// free leaves out the keys that steer, which a layout may have put on a command's letter.
func (k keymap) free(keys ...string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return k.settings.Action(key) <= settings.Right })
}

func (k keymap) backKeys() []string {
	return slices.Concat([]string{"esc"}, k.free("q"))
}

// form is the controls of a page of items.
func (k keymap) form(items []ui.Item, cursor *ui.Cursor, back command) controls {
	return controls{rows: items, cursor: cursor, commands: []command{
		tip(k.say("hint.choose"), "enter"), tip(k.say("hint.change"), "left", "right"), back,
	}}
}

// letterKeys names the set of steering keys that is left when another player has the arrows.
func (k keymap) letterKeys() string {
	sets := slices.DeleteFunc(k.steeringSets(), func(set string) bool { return set == k.say("keys.arrows") })
	return strings.Join(sets[:min(len(sets), 1)], "")
}
