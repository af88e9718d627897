package ui

import (
	"strings"
	"testing"

	"snake.example/snake/client/internal/grid"
)

// In these cases, | is the caret.
func TestAFieldTakesTheUsualEditingKeys(t *testing.T) {
	for _, c := range []struct{ before, keys, after string }{
		{"ab|", "left x", "ax|b"},
		{"a👩‍👩‍👧|", "left", "a|👩‍👩‍👧"},
		{"Zoe\u0308|", "backspace", "Zo|"},
		{"|🇨🇳蛇", "right delete", "🇨🇳|"},
		{"|", "left backspace delete right ctrl-w alt-d", "|"},
		{"b|c", "home a end d", "abcd|"},
		{"b|c", "ctrl-a a ctrl-e d", "abcd|"},
		{"one |two", "ctrl-k", "one |"},
		{"one |two", "ctrl-u", "|two"},
		{"one |two", "ctrl-u end ctrl-y", "twoone |"},
		{"go a.b/c |", "ctrl-w", "go |"},
		{"go a.b/c |", "alt-backspace", "go a.b/|"},
		{"один два|", "alt-b ctrl-left alt-f", "один| два"},
		{"| one two", "alt-d", "| two"},
		{"keep|", "alt-x ctrl-g f1 up tab", "keep|"},
		{"123456789|0ab", "x", "123456789|0ab"},
	} {
		left, right, _ := strings.Cut(c.before, "|")
		f := Field{Text: left + right, MaxRunes: 12, tail: len(right)}
		for key := range strings.FieldsSeq(c.keys) {
			f.Edit(key)
		}
		if got := f.Text[:f.caret()] + "|" + f.Text[f.caret():]; got != c.after {
			t.Errorf("%q and %s give %q", c.before, c.keys, got)
		}
	}
}

func TestAPasteIsOneLineOfWholeCharacters(t *testing.T) {
	f := Field{MaxRunes: 6}
	if fitted := f.Paste("a\r\nb\tc🇨🇳d\n"); fitted || f.Text != "a b c" {
		t.Errorf("the field has %q, and fitted is %v", f.Text, fitted)
	}
}

func TestTheCaretStaysInViewOfALongLine(t *testing.T) {
	c, f := &Canvas{Grid: grid.New(0, 0)}, Field{Text: strings.Repeat("贪吃蛇 ab", 9)}
	for range 60 {
		line := c.Typing(f, 20)
		if caret := line[2]; line.Width() > 20 || !caret.Style.Reverse || !strings.HasPrefix(f.Text[f.caret():]+" ", caret.Text) {
			t.Fatalf("with %d bytes after the caret, the line is %v", f.tail, line)
		}
		f.Edit("left")
	}
}
