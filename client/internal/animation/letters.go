package animation

import (
	"image"
	"image/draw"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"snake.example/snake/protocol"
)

const (
	textPixels   = 15
	maxTextRunes = 80
	// Searching for a letter that no font has opens every font, so a replay full
	// of such letters must not do it without end.
	maxFailedSearches = 20
	maxGlyphs         = 10_000
)

// letters come from the built-in font, which has Latin, Greek and Cyrillic, or
// else from the first of the machine's fonts that has them.
type letters struct {
	builtIn        *opentype.Font
	glyphs         map[rune]glyph
	fontDirs       []string
	fontFiles      []string // the last that helped comes first
	failedSearches int
}

// A glyph's image has its origin on the baseline.
type glyph struct {
	*image.Alpha
	advance int
}

func newLetters(fontDirs []string) *letters {
	builtIn, _ := opentype.Parse(gomedium.TTF) // a constant, which every test draws with
	return &letters{builtIn: builtIn, glyphs: map[rune]glyph{}, fontDirs: fontDirs}
}

func (l *letters) glyph(r rune) glyph {
	g, found := l.glyphs[r]
	if found {
		return g
	}
	if g, found = render(l.builtIn, r); found {
		l.glyphs[r] = g
		return g
	}
	if len(l.glyphs) >= maxGlyphs {
		return l.glyph('?')
	}
	// Joiners and variation selectors have no shape of their own.
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		g = glyph{Alpha: &image.Alpha{}}
	} else if g, found = l.search(r); !found {
		g = l.glyph('?')
	}
	l.glyphs[r] = g
	return g
}

func (l *letters) search(r rune) (glyph, bool) {
	if l.fontDirs != nil {
		l.fontFiles, l.fontDirs = listFonts(l.fontDirs), nil
	}
	for i, file := range l.fontFiles {
		if g, found := renderFrom(file, r); found {
			l.fontFiles[0], l.fontFiles[i] = file, l.fontFiles[0]
			return g, true
		}
		if l.failedSearches >= maxFailedSearches {
			break
		}
	}
	l.failedSearches++
	return glyph{}, false
}

func listFonts(dirs []string) (files []string) {
	for _, dir := range dirs {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // most of the folders don't exist
			if slices.Contains([]string{".ttf", ".otf", ".ttc"}, strings.ToLower(filepath.Ext(path))) {
				files = append(files, path)
			}
			return nil
		})
	}
	return files
}

func renderFrom(path string, r rune) (glyph, bool) {
	file, err := os.Open(path)
	if err != nil {
		return glyph{}, false
	}
	defer file.Close()
	collection, err := opentype.ParseCollectionReaderAt(file)
	if err != nil {
		return glyph{}, false
	}
	first, err := collection.Font(0)
	if err != nil {
		return glyph{}, false
	}
	return render(first, r)
}

func render(f *opentype.Font, r rune) (glyph, bool) {
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: textPixels, DPI: 72})
	if err != nil {
		return glyph{}, false
	}
	area, mask, corner, advance, found := face.Glyph(fixed.Point26_6{}, r)
	if !found {
		return glyph{}, false
	}
	g := glyph{image.NewAlpha(area), advance.Round()}
	draw.Draw(g.Alpha, area, mask, corner, draw.Src)
	return g, true
}

func (l *letters) width(text string) (pixels int) {
	for _, r := range text {
		pixels += l.glyph(r).advance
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
