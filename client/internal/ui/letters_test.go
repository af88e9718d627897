package ui

import (
	"testing"

	"snake.example/snake/client/internal/grid"
)

func TestBigLettersFallBackOnFontsAndThenOnText(t *testing.T) {
	c := &Canvas{Fonts: NewFonts(nil)}
	for _, test := range []struct {
		text               string
		scale, width, rows int
	}{
		{"Zoë", 3, 100, 8}, {"Zoë", 3, 13, 3}, {"Zoë", 3, 12, 1},
		// The built-in font has Cyrillic, and no Chinese.
		{"Оля", 3, 100, 8}, {"Оля", 2, 100, 6}, {"Оля", 1, 100, 1}, {"小明", 3, 100, 1}, {"", 3, 100, 1},
	} {
		if lines := c.Big(test.text, test.scale, test.width, grid.Style{}); len(lines) != test.rows || Widest(lines) > test.width {
			t.Errorf("%+v takes %d×%d", test, Widest(lines), len(lines))
		}
	}
}
