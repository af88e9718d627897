// Package settings reads and writes the player's settings, a TOML file that
// people edit too.
package settings

import (
	"slices"
	"strings"
	"unicode/utf8"

	"snake.example/snake/client/internal/text"
)

// Settings are a player's choices.
type Settings struct {
	// Name is empty until one is chosen.
	Name string
	// Language is one of Languages, and Theme one of Themes.
	Language, Theme string
	ASCII           bool
	HideInvitation  bool
	// Color is the snake's, counted from 1, or 0 for whichever is free.
	Color int
	// Keys holds each action's keys, as KeyName spells them.
	Keys [Actions][]string
}

// Auto leaves a choice to the terminal.
const Auto = "auto"

// Languages lists the values of Settings.Language.
func Languages() []string {
	values := []string{Auto}
	for _, language := range text.Languages() {
		values = append(values, string(language))
	}
	return values
}

// Themes lists the values of Settings.Theme.
func Themes() []string { return []string{Auto, "dark", "light", "mono"} }

// An Action is what a key does in a game.
type Action int

// Actions is their number.
const (
	Up Action = iota
	Down
	Left
	Right
	Pause
	Quit
	Why
	Actions
)

func actionNames() []string { return []string{"up", "down", "left", "right", "pause", "quit", "why"} }

// Defaults are the settings of a new player.
func Defaults() Settings { return Settings{Language: Auto, Theme: Auto, Keys: QWERTY.Keys()} }

// KeyName is the one spelling of a key, whichever case it was typed in.
func KeyName(key string) string {
	if key == " " {
		return "space"
	}
	return strings.ToLower(key)
}

// Bindable reports whether a key may be given an action. Enter, Esc, ? and the
// Ctrl keys always mean the same, so that no choice locks a player in.
func Bindable(key string) bool {
	if utf8.RuneCountInString(key) == 1 {
		return key > " " && key != "?" && key != "\x7f" && key != "\ufffd"
	}
	return slices.Contains(strings.Fields("up down left right space tab backspace delete insert home end pgup pgdn "+
		"f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"), key)
}

// Action returns what a key does, or Actions if nothing.
func (s *Settings) Action(key string) Action {
	for action, keys := range s.Keys {
		if slices.Contains(keys, KeyName(key)) {
			return Action(action)
		}
	}
	return Actions
}

// Bind gives an action these keys, and takes them from any other.
func (s *Settings) Bind(action Action, keys []string) {
	for other := range s.Keys {
		s.Keys[other] = slices.DeleteFunc(slices.Clone(s.Keys[other]), func(key string) bool { return slices.Contains(keys, key) })
	}
	s.Keys[action] = keys
}
