package animation

import (
	"slices"
	"strings"
	"unicode"

	"snake.example/snake/client/internal/fonts"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

const textPixels, maxTextRunes = 15, 80

// letters measure text in the GIF's one size.
type letters struct {
	*fonts.Set
	// lacking says that some words had to give way, because no font has their letters.
	lacking bool
}

func newLetters(fontDirs []string) *letters { return &letters{Set: fonts.New(fontDirs, textPixels)} }

// spell reports whether the fonts have every letter of words.
func (l *letters) spell(words string) bool {
	lacks := strings.ContainsFunc(words, func(r rune) bool { return unicode.IsLetter(r) && !l.Has(r) })
	l.lacking = l.lacking || lacks
	return !lacks
}

// legible returns a frame whose names can be drawn. A name loses the symbols that no
// font has, and if it lacks a letter or nothing is left, the snake's number stands in.
func (l *letters) legible(frame *protocol.Frame, language text.Language) *protocol.Frame {
	rename := func(name *string, id int) {
		drawable := strings.TrimSpace(string(slices.DeleteFunc([]rune(*name), func(r rune) bool { return !l.Has(r) })))
		if !l.spell(*name) || drawable == "" {
			drawable = language.Say("gif.player", "number", id)
		}
		*name = drawable
	}
	renamed := *frame
	renamed.Snakes, renamed.Results = slices.Clone(frame.Snakes), slices.Clone(frame.Results)
	for i, snake := range frame.Snakes {
		rename(&renamed.Snakes[i].Name, snake.ID)
	}
	for i, result := range frame.Results {
		rename(&renamed.Results[i].Name, result.ID)
	}
	return &renamed
}

func (l *letters) width(words string) (pixels int) {
	for _, r := range words {
		pixels += l.Glyph(r).Advance
	}
	return pixels
}

// fit cleans outside text, and shortens it to a width.
func (l *letters) fit(words string, pixels int) string {
	words = protocol.CleanText(words, maxTextRunes)
	for runes := []rune(words); len(runes) > 0 && l.width(words) > pixels; {
		runes = runes[:len(runes)-1]
		words = string(runes) + "…"
	}
	return words
}
