package terminal

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/keyboard"
)

// tcell drops the keypad's keys in application mode, which another program may
// have left on, and xterm's report of any modified key beyond Latin-1.
var (
	keypadKey   = regexp.MustCompile(`\x1bO[Mj-yX]`)
	modifiedKey = regexp.MustCompile(`\x1b\[27;(\d+);(\d+)~`)
)

// respell writes those keys as tcell reads them.
func respell(input []byte) []byte {
	if !bytes.Contains(input, []byte{'\x1b'}) {
		return input
	}
	input = keypadKey.ReplaceAllFunc(input, func(key []byte) []byte {
		if key[2] == 'X' {
			return []byte{'='}
		}
		return []byte{key[2] - '@'}
	})
	return modifiedKey.ReplaceAll(input, []byte("\x1b[${2};${1}u"))
}

// nameOf returns "" for a key that the game has no name for.
func nameOf(event *tcell.EventKey) string {
	modifiers, name := event.Modifiers(), strings.ToLower(tcell.KeyNames[event.Key()])
	switch key, ctrl := event.Key(), modifiers&tcell.ModCtrl != 0; {
	case modifiers&(tcell.ModMeta|tcell.ModHyper) != 0:
		return ""
	case key == tcell.KeyRune && ctrl:
		name = "ctrl-" + keyboard.Latin(event.Rune())
	case key == tcell.KeyRune:
		name = string(event.Rune())
	case key == tcell.KeyLF:
		name = "enter"
	case name == "":
		return ""
	case ctrl && key != tcell.KeyEnter && !strings.HasPrefix(name, "ctrl-"):
		name = "ctrl-" + name
	}
	switch name {
	case "ctrl-j", "ctrl-m":
		name = "enter"
	case "ctrl-h":
		name = "backspace"
	case "ctrl-i":
		name = "tab"
	case "ctrl-[":
		name = "esc"
	}
	if modifiers&tcell.ModAlt != 0 && !strings.HasPrefix(name, "ctrl-") {
		return "alt-" + name
	}
	return name
}

// KeyOf names the key that types a character of a Burst.
func KeyOf(char rune) string {
	switch char {
	case '\n':
		return "enter"
	case '\t':
		return "tab"
	}
	return string(char)
}

func characterOf(key string) (char rune, typed bool) {
	switch key {
	case "enter":
		return '\n', true
	case "tab":
		return '\t', true
	}
	char, size := utf8.DecodeRuneInString(key)
	return char, size == len(key)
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
