package ui

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"snake.example/snake/client/internal/grid"
)

// font has each character's five rows of pixels. The r is for links.
var font = sync.OnceValue(func() map[rune][]string {
	glyphs := map[rune][]string{}
	for chars, rows := range map[string][5]string{
		"0123456789": {
			"### .#. ### ### #.# ### ### ### ### ###",
			"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
			"#.# .#. ### .## ### ### ### ..# ### ###",
			"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
			"### ### ### ### ..# ### ### ..# ### ###",
		},
		"ABCDEFGHIJKLM": {
			".##. ###. .### ###. ### ### .### #..# ### ..# #..# #.. #...#",
			"#..# #..# #... #..# #.. #.. #... #..# .#. ..# #.#. #.. ##.##",
			"#### ###. #... #..# ##. ##. #.## #### .#. ..# ##.. #.. #.#.#",
			"#..# #..# #... #..# #.. #.. #..# #..# .#. #.# #.#. #.. #...#",
			"#..# ###. .### ###. ### #.. .### #..# ### .#. #..# ### #...#",
		},
		"NOPQRSTUVWXYZ": {
			"#..# .##. ###. .##. ###. .### ### #..# #...# #...# #.# #.# ####",
			"##.# #..# #..# #..# #..# #... .#. #..# #...# #...# #.# #.# ...#",
			"#.## #..# ###. #..# ###. .##. .#. #..# .#.#. #.#.# .#. .#. .##.",
			"#..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## #.# .#. #...",
			"#..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #.# .#. ####",
		},
		". ,:/-+_!?'r": {
			". .. .. . ..# ... ... ... # ##. # ...",
			". .. .. # ..# ... .#. ... # ..# # ...",
			". .. .. . .#. ### ### ... # .#. . ###",
			". .. .# # #.. ... .#. ... . ... . #..",
			"# .. #. . #.. ... ... ### # .#. . #..",
		},
	} {
		for _, row := range rows {
			for i, pixels := range strings.Fields(row) {
				glyphs[rune(chars[i])] = append(glyphs[rune(chars[i])], pixels)
			}
		}
	}
	return glyphs
})

// Letters returns text as a picture, in capitals and without accents. It reports
// false for text with a character that the font lacks.
func Letters(text string) (Art, bool) {
	var rows [5][]string
	for _, char := range norm.NFD.String(strings.ReplaceAll(strings.ToUpper(text), "/R/", "/r/")) {
		glyph, found := font()[char]
		if !found && !unicode.Is(unicode.Mn, char) {
			return "", false
		}
		for y, pixels := range glyph {
			rows[y] = append(rows[y], pixels)
		}
	}
	var art strings.Builder
	for _, row := range rows {
		art.WriteString("\n" + strings.Join(row, "."))
	}
	return Art(art.String()), len(rows[0]) > 0
}

// Number returns a whole number as a picture.
func Number(digits string) Art {
	art, _ := Letters(digits)
	return art
}

// Big writes text in the largest letters, up to a scale, that fit in width columns.
// Where none do, it is one line of ordinary text.
func (c *Canvas) Big(text string, scale, width int, style grid.Style) []Line {
	if art, found := Letters(text); found {
		// In ASCII, half a character can't be inked.
		if scale = min(scale, width/len(art.rows()[0])); c.ASCII {
			scale -= scale % 2
		}
		if scale > 0 {
			return c.Enlarged(art, scale, AllIn(style))
		}
	} else if art, found := c.Fonts.letters(text, scale, width); found && !c.ASCII {
		return c.Small(art, AllIn(style))
	}
	return []Line{Styled(grid.Cut(text, width), style.Bolder())}
}
