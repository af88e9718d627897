package ui

import (
	"image/color"
	"testing"

	"github.com/boombuler/barcode/qr"

	"snake.example/snake/client/internal/theme"
)

func TestAQRCodeIsDarkOnLightInEveryTerminal(t *testing.T) {
	const link, margin = "http://example.org/r/otter", 2
	code, _ := qr.Encode(link, qr.L, qr.Unicode)
	side := code.Bounds().Dx()
	for _, look := range []theme.Theme{{Depth: theme.Rich}, {Background: theme.Dark}, {Background: theme.Light}, {ASCII: true}} {
		c := &Canvas{Theme: look}
		for scale := 1; scale <= 3; scale++ {
			lines := c.QR(link, scale*(side+2*margin), 100)
			if look.ASCII && scale%2 == 1 {
				continue
			}
			for i := range side * side {
				x, y := (i%side+margin)*scale, (i/side+margin)*scale
				if got, want := isDark(look, lines[y/2][x], y%2 == 1), code.At(i%side, i/side) == color.Black; got != want {
					t.Fatalf("with %+v at scale %d, module %d is wrong", look, scale, i)
				}
			}
		}
		if c.QR(link, side, 100) != nil {
			t.Error("a code is drawn where it does not fit")
		}
	}
}

// isDark reads one half of a character.
func isDark(look theme.Theme, span Span, lower bool) bool {
	inked := (span.Text == "▄" && lower) != span.Style.Reverse
	if look.Depth != theme.Rich {
		return inked == (look.Background == theme.Light)
	}
	return inked == (span.Style.FG == look.Color(theme.Colors().Black))
}
