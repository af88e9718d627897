package terminal

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"snake.example/snake/client/internal/grid"
)

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	red, teal := grid.Index(196), grid.RGB(0, 0x86, 0x88)
	env := Env{"TERM=screen-256color"}
	p, g := newPainter(describe(env), env, nil), grid.New(8, 2)
	for _, step := range []struct {
		x, y  int
		text  string
		style grid.Style
		want  string
	}{
		{0, 0, "ab", grid.Style{}, "^[m^[H^[2J^[1;1Hab"},
		{0, 0, "ab", grid.Style{}, ""},
		{0, 0, "ac", grid.Style{}, "^[1;2Hc"},
		{2, 1, "xy", grid.Style{FG: red, Bold: true}, "^[2;3H^[1;38;5;196mxy"},
		{4, 1, "z", grid.Style{FG: red, BG: teal, Bold: true}, "^[2;5H^[48;5;30mz"},
		{2, 0, "小a", grid.Style{FG: grid.Index(2)}, "^[1;3H^[0;32m  \b\b小^[1;5Ha"},
		{0, 1, "e\u0301", grid.Style{}, "^[2;1H^[0me\u0301"},
		{0, 1, "e\u0301", grid.Style{}, ""},
		{0, 1, "a\u0301", grid.Style{}, "^[2;1Ha\u0301"},
		{7, 1, "!", grid.Style{}, ""},
	} {
		g.Text(step.x, step.y, step.text, step.style)
		if got := strings.ReplaceAll(string(p.paint(g)), "\x1b", "^"); got != step.want {
			t.Errorf("%q is written as %q, want %q", step.text, got, step.want)
		}
	}
}

func TestWhatACharacterSetLacksKeepsItsWidth(t *testing.T) {
	env := Env{"TERM=vt100", "LANG=de_DE.ISO-8859-1"}
	g := grid.New(8, 1)
	g.Text(0, 0, "é小", grid.Style{})
	if got := string(newPainter(describe(env), env, charmap.ISO8859_1).paint(g)); !strings.HasSuffix(got, "\xe9  \b\b??") {
		t.Errorf("got %q", got)
	}
}

func TestChangesGoColourByColourAlongTheShortestWays(t *testing.T) {
	env := Env{"TERM=vt100"}
	p, g := newPainter(describe(env), env, nil), grid.New(9, 3)
	p.paint(g)
	g.Text(0, 0, "a", grid.Style{})
	g.Text(1, 0, "x", grid.Style{FG: grid.Index(1)})
	g.Text(4, 0, "b", grid.Style{})
	g.Text(3, 1, "c", grid.Style{})
	if got, want := strings.ReplaceAll(string(p.paint(g)), "\x1b", "^"), "^[1;1Ha^[3Cb^D\b\bc^[1;2H^[31mx"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
