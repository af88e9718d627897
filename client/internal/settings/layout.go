package settings

import (
	"slices"
	"unicode/utf8"

	"snake.example/snake/client/internal/keyboard"
)

// A Layout is a keyboard of Latin letters, which can't be told from what it
// types. Choosing one only sets the Keys, so the file needs no setting for it.
type Layout string

// The layouts. QWERTY serves for QWERTZ too.
const (
	QWERTY  Layout = "QWERTY"
	AZERTY  Layout = "AZERTY"
	Dvorak  Layout = "Dvorak"
	Colemak Layout = "Colemak"
)

// Layouts lists them.
func Layouts() []Layout { return []Layout{QWERTY, AZERTY, Dvorak, Colemak} }

// Keys puts steering where WASD is on a US keyboard. HJKL go by their letters.
func (l Layout) Keys() [Actions][]string {
	wasd, quit := "wasd", "q"
	switch l {
	case AZERTY:
		wasd, quit = "zqsd", "a"
	case Dvorak:
		wasd = ",aoe"
	case Colemak:
		wasd = "wars"
	}
	return [Actions][]string{
		Up: {"up", wasd[0:1], "k"}, Left: {"left", wasd[1:2], "h"}, Down: {"down", wasd[2:3], "j"}, Right: {"right", wasd[3:4], "l"},
		Pause: {"space"}, Quit: {quit}, Why: {"x"},
	}
}

// Layout returns the layout that the keys are set for, or "" if they are the player's own.
func (s *Settings) Layout() Layout {
	for _, layout := range Layouts() {
		if keys := layout.Keys(); slices.EqualFunc(keys[:], s.Keys[:], slices.Equal) {
			return layout
		}
	}
	return ""
}

// Meant names the keys that a press stands for outside a text field. A key that
// the player has bound is always itself.
func (s *Settings) Meant(key string) []string {
	char, size := utf8.DecodeRuneInString(key)
	if size != len(key) || s.Action(key) != Actions {
		return []string{KeyName(key)}
	}
	// A Hebrew keyboard has its apostrophe on W.
	if char == '\'' && s.Action("w") == Up {
		return []string{"w"}
	}
	var keys []string
	for _, latin := range keyboard.Latin(char) {
		keys = append(keys, KeyName(string(latin)))
	}
	return keys
}
