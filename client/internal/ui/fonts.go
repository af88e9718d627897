package ui

import (
	"strings"

	"snake.example/snake/client/internal/fonts"
)

// Fonts are the machine's own, in the two sizes at which they can be read.
type Fonts struct{ byScale map[int]*fonts.Set }

// fontPixels is the height of the letters that stand in for Latin ones of a scale.
func fontPixels(scale int) int { return 4 + 4*scale }

// NewFonts looks in those folders once a letter is needed.
func NewFonts(dirs []string) *Fonts {
	return &Fonts{map[int]*fonts.Set{2: fonts.New(dirs, fontPixels(2)), 3: fonts.New(dirs, fontPixels(3))}}
}

// letters returns the largest picture of text, up to a scale, that fits in width pixels.
func (f *Fonts) letters(text string, scale, width int) (Art, bool) {
	for ; f != nil && text != "" && f.byScale[scale] != nil; scale-- {
		if art, found := trace(f.byScale[scale], text, fontPixels(scale)); found && len(art.rows()[0]) <= width {
			return art, true
		}
	}
	return "", false
}

func trace(font *fonts.Set, text string, pixels int) (Art, bool) {
	// A thin stroke may lie across two pixels, and cover half of neither.
	const inked = 0x60
	rows, ascent := make([]strings.Builder, pixels), pixels*7/8
	for _, char := range text {
		if !font.Has(char) {
			return "", false
		}
		glyph := font.Glyph(char)
		for i := range pixels * glyph.Advance {
			pixel := byte('.')
			if glyph.AlphaAt(i/pixels, i%pixels-ascent).A >= inked {
				pixel = '#'
			}
			rows[i%pixels].WriteByte(pixel)
		}
	}
	var art strings.Builder
	for y := range rows {
		art.WriteString("\n" + rows[y].String())
	}
	return Art(art.String()), true
}
