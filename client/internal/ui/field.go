package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"snake.example/snake/client/internal/grid"
)

// A Field is a line being typed. Its caret moves by characters as a reader
// counts them, and starts at the end.
type Field struct {
	Text     string
	MaxRunes int
	// tail is the number of bytes after the caret.
	tail int
	// cut is what was last erased by the word or line, for Ctrl-Y.
	cut string
}

func (f *Field) caret() int { return len(f.Text) - f.tail }

// Edit acts on a key that types, erases or moves the caret.
func (f *Field) Edit(key string) {
	before, after := f.Text[:f.caret()], f.Text[f.caret():]
	switch key {
	case "left", "ctrl-b":
		f.tail += lastCharacter(before)
	case "right", "ctrl-f":
		f.tail -= firstCharacter(after)
	case "ctrl-left", "alt-left", "alt-b":
		f.tail += lastWord(before, inWord)
	case "ctrl-right", "alt-right", "alt-f":
		f.tail -= firstWord(after)
	case "home", "ctrl-a":
		f.tail = len(f.Text)
	case "end", "ctrl-e":
		f.tail = 0
	case "backspace":
		f.erase(lastCharacter(before), 0)
	case "delete", "ctrl-d":
		f.erase(0, firstCharacter(after))
	case "alt-backspace", "ctrl-backspace":
		f.cut = f.erase(lastWord(before, inWord), 0)
	case "ctrl-w":
		f.cut = f.erase(lastWord(before, func(r rune) bool { return r != ' ' }), 0)
	case "alt-d", "ctrl-delete", "alt-delete":
		f.cut = f.erase(0, firstWord(after))
	case "ctrl-u":
		f.cut = f.erase(len(before), 0)
	case "ctrl-k":
		f.cut = f.erase(0, len(after))
	case "ctrl-y":
		f.insert(f.cut)
	default:
		if utf8.RuneCountInString(key) == 1 {
			f.insert(key)
		}
	}
}

// Paste inserts text as one line, and reports whether all of it fitted.
func (f *Field) Paste(text string) bool {
	return f.insert(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
}

func (f *Field) insert(text string) bool {
	room, fits := f.MaxRunes-utf8.RuneCountInString(f.Text), 0
	for _, char := range characters(text) {
		if room -= utf8.RuneCountInString(char); room >= 0 {
			fits += len(char)
		}
	}
	f.Text = f.Text[:f.caret()] + text[:fits] + f.Text[f.caret():]
	return fits == len(text)
}

// erase removes bytes on either side of the caret, and returns them.
func (f *Field) erase(before, after int) string {
	from, to := f.caret()-before, f.caret()+after
	erased := f.Text[from:to]
	f.Text, f.tail = f.Text[:from]+f.Text[to:], f.tail-after
	return erased
}

func characters(text string) []string {
	var all []string
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		all = append(all, graphemes.Str())
	}
	return all
}

func firstCharacter(text string) int {
	char, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return len(char)
}

func lastCharacter(text string) int {
	all := append([]string{""}, characters(text)...)
	return len(all[len(all)-1])
}

func inWord(r rune) bool { return !unicode.IsSpace(r) && !unicode.IsPunct(r) }

func firstWord(text string) int { return wordLength(characters(text), inWord) }

func lastWord(text string, belongs func(rune) bool) int {
	all := characters(text)
	slices.Reverse(all)
	return wordLength(all, belongs)
}

// wordLength counts the bytes up to the end of the first word.
func wordLength(chars []string, belongs func(rune) bool) int {
	length, begun := 0, false
	for _, char := range chars {
		first, _ := utf8.DecodeRuneInString(char)
		if begun && !belongs(first) {
			break
		}
		length, begun = length+len(char), belongs(first)
	}
	return length
}

// Typing is a field with its prompt and caret, in at most width columns.
func (c *Canvas) Typing(f Field, width int) Line {
	const prompt, lookAhead = "› ", 8
	before, after := f.Text[:f.caret()], f.Text[f.caret():]
	under := " "
	if n := firstCharacter(after); n > 0 {
		under, after = after[:n], after[n:]
	}
	width -= grid.Width(prompt + under)
	before = grid.Tail(before, width-min(grid.Width(after), lookAhead))
	return Styled(prompt, c.Accent().Bolder()).Add(before, grid.Style{}).Add(under, grid.Style{Reverse: true}).
		Add(grid.Cut(after, width-grid.Width(before)), grid.Style{})
}
