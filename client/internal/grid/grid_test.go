package grid

import (
	"slices"
	"testing"
)

func TestTextCannotCommandTheTerminalOrLeaveHalfACharacter(t *testing.T) {
	g := New(8, 3)
	g.Text(0, 0, "a\x1b[2J\a\u009b", Style{})
	g.Text(0, 1, "小明小明", Style{})
	g.Text(1, 1, "xy", Style{})
	g.Text(5, 2, "小明", Style{})
	if got, want := g.String(), "a[2J\n xy 小明\n     小\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTextIsCutAndWrappedByColumns(t *testing.T) {
	if got := Cut("小明小明", 6) + Tail("小明小明", 6) + Pad("🐍", 3); got != "小明……小明🐍 " {
		t.Errorf("got %q", got)
	}
	if got := Wrap("eat the food\n吃掉食物就会变长 abcdefghij", 8); !slices.Equal(got, []string{"eat the", "food", "吃掉食物", "就会变长", "abcdefgh", "ij"}) {
		t.Errorf("got %q", got)
	}
}

func TestErasingLeavesNoPartOfAWord(t *testing.T) {
	g := New(20, 2)
	g.Text(0, 0, "a length of time 12", Style{})
	g.Text(0, 1, "a 长度长度 of 时间 1", Style{})
	g.Erase(Rect{X: 5, W: 10, H: 2})
	if got, want := g.String(), "a                12\na                  1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
