package animation

import (
	"snake.example/snake/client/internal/fonts"
	"snake.example/snake/protocol"
)

const textPixels, maxTextRunes = 15, 80

// letters measure text in the GIF's one size.
type letters struct{ *fonts.Set }

func newLetters(fontDirs []string) *letters { return &letters{fonts.New(fontDirs, textPixels)} }

func (l *letters) width(text string) (pixels int) {
	for _, r := range text {
		pixels += l.Glyph(r).Advance
	}
	return pixels
}

// fit cleans outside text, and shortens it to a width.
func (l *letters) fit(text string, pixels int) string {
	text = protocol.CleanText(text, maxTextRunes)
	for runes := []rune(text); len(runes) > 0 && l.width(text) > pixels; {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}
