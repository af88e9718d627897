// Package fonts turns characters into pixels, for the GIF and the big screen.
package fonts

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
)

const (
	// Searching for a letter that no font has opens every font, so a replay full
	// of such letters must not do it without end.
	maxFailedSearches = 20
	maxGlyphs         = 10_000
)

// A Set takes its glyphs from the built-in font, which has Latin, Greek and Cyrillic, or
// else from the first of the machine's fonts that has them.
type Set struct {
	pixels         int
	builtIn        *opentype.Font
	glyphs         map[rune]Glyph
	fontDirs       []string
	fontFiles      []string // the last that helped comes first
	failedSearches int
}

// A Glyph is an image whose origin is on the baseline.
type Glyph struct {
	*image.Alpha
	Advance int
}

// New returns a set whose glyphs are so many pixels high.
func New(fontDirs []string, pixels int) *Set {
	builtIn, _ := opentype.Parse(gomedium.TTF) // a constant, which every test draws with
	return &Set{pixels: pixels, builtIn: builtIn, glyphs: map[rune]Glyph{}, fontDirs: fontDirs}
}

// Glyph returns a character, or a question mark if no font has it.
func (s *Set) Glyph(r rune) Glyph {
	g, found := s.glyphs[r]
	if found {
		return g
	}
	if g, found = s.render(s.builtIn, r); found {
		s.glyphs[r] = g
		return g
	}
	if len(s.glyphs) >= maxGlyphs {
		return s.Glyph('?')
	}
	// Joiners and variation selectors have no shape of their own.
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		g = Glyph{Alpha: &image.Alpha{}}
	} else if g, found = s.search(r); !found {
		g = s.Glyph('?')
	}
	s.glyphs[r] = g
	return g
}

// Has reports whether any font has a character.
func (s *Set) Has(r rune) bool { return r == '?' || s.Glyph(r) != s.Glyph('?') }

func (s *Set) search(r rune) (Glyph, bool) {
	if s.fontDirs != nil {
		s.fontFiles, s.fontDirs = listFonts(s.fontDirs), nil
	}
	for i, file := range s.fontFiles {
		if g, found := s.renderFrom(file, r); found {
			s.fontFiles[0], s.fontFiles[i] = file, s.fontFiles[0]
			return g, true
		}
		if s.failedSearches >= maxFailedSearches {
			break
		}
	}
	s.failedSearches++
	return Glyph{}, false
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

func (s *Set) renderFrom(path string, r rune) (Glyph, bool) {
	file, err := os.Open(path)
	if err != nil {
		return Glyph{}, false
	}
	defer file.Close()
	tables, err := align(file)
	if err != nil {
		return Glyph{}, false
	}
	first, err := opentype.ParseReaderAt(tables)
	if err != nil {
		return Glyph{}, false
	}
	return s.render(first, r)
}

func (s *Set) render(f *opentype.Font, r rune) (Glyph, bool) {
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: float64(s.pixels), DPI: 72})
	if err != nil {
		return Glyph{}, false
	}
	area, mask, corner, advance, found := face.Glyph(fixed.Point26_6{}, r)
	if !found {
		return Glyph{}, false
	}
	g := Glyph{image.NewAlpha(area), advance.Round()}
	draw.Draw(g.Alpha, area, mask, corner, draw.Src)
	return g, true
}
