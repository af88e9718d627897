package ui

import (
	"image"
	"image/color"

	"github.com/boombuler/barcode/qr"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
)

// QR returns a link's QR code, as large as fits in w by h characters, or nil.
func (c *Canvas) QR(link string, w, h int) []Line {
	const margin = 2
	code, err := qr.Encode(link, qr.L, qr.Unicode)
	if link == "" || err != nil {
		return nil
	}
	side := code.Bounds().Dx() + 2*margin
	scale := min(w, 2*h) / side
	if c.ASCII {
		scale -= scale % 2
	}
	if scale <= 0 {
		return nil
	}
	dark := func(x, y int) bool {
		module := image.Pt(x/scale-margin, y/scale-margin)
		return module.In(code.Bounds()) && color.GrayModel.Convert(code.At(module.X, module.Y)) == color.Gray{}
	}
	lines := make([]Line, (side*scale+1)/2)
	for row := range lines {
		for x := range side * scale {
			lines[row] = append(lines[row], c.modules(dark(x, 2*row), dark(x, 2*row+1)))
		}
	}
	return lines
}

// modules is a character with two of a QR code's. Cameras want them dark on light,
// so without exact colours the terminal's ink is taken for whichever it is more like.
func (c *Canvas) modules(upperDark, lowerDark bool) Span {
	span := Span{Text: " "}
	if upperDark != lowerDark {
		span.Text = "▄"
	}
	if c.Depth != theme.Rich {
		span.Style.Reverse = upperDark == (c.Background == theme.Light)
		return span
	}
	span.Style = grid.Style{FG: c.Color(theme.Colors().Black), BG: c.Color(theme.Colors().White)}
	if upperDark {
		span.Style.FG, span.Style.BG = span.Style.BG, span.Style.FG
	}
	return span
}
