package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Each of these letters of other alphabets is read as the Latin one below it.
const (
	foreignLetters = "аеорсухкіјѕԁмтнвαειοκνρτυχøłđıɡ"
	latinLetters   = "aeopcyxkijsdmthbaeiokvptuxoldig"
)

// A glyph is one character of folded text.
type glyph struct {
	char rune
	// opens and closes say that a word may begin or end with it.
	opens, closes bool
	// stretched says that it is one of three or more in a row.
	stretched bool
}

// fold undoes case, accents, width and styled or borrowed letters, and finds the words.
func fold(text string) []glyph {
	bare := []rune(norm.NFC.String(strings.Map(func(r rune) rune {
		const firstAccent, lastAccent = 0x300, 0x36f
		if r >= firstAccent && r <= lastAccent || unicode.In(r, unicode.Cf, unicode.Me, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFKD.String(strings.NewReplacer("ß", "ss", "ẞ", "SS", "æ", "ae", "Æ", "AE", "’", "'").Replace(text)))))
	glyphs := make([]glyph, len(bare))
	for i, r := range bare {
		afterApostrophe := i >= 2 && bare[i-1] == '\'' && spelled(bare[i-2])
		glyphs[i] = glyph{
			char:   plain(r),
			opens:  (i == 0 || !spelled(bare[i-1]) || parts(bare[i-1], r)) && !afterApostrophe,
			closes: i == len(bare)-1 || !spelled(bare[i+1]) || parts(r, bare[i+1]),
		}
		if i >= 2 && glyphs[i-2].char == glyphs[i].char && glyphs[i-1].char == glyphs[i].char {
			glyphs[i-1].stretched, glyphs[i].stretched = true, true
		}
	}
	return glyphs
}

func plain(r rune) rune {
	r = unicode.ToLower(r)
	if at := strings.IndexRune(foreignLetters, r); at >= 0 {
		return rune(latinLetters[len([]rune(foreignLetters[:at]))])
	}
	return r
}

// parts reports whether a word may end between two letters, as in "bigCat".
func parts(before, after rune) bool {
	return unspaced(before) || unspaced(after) || unicode.IsLower(before) && unicode.IsUpper(after)
}

func spelled(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// unspaced reports whether r is an emoji, or of a script that does not set its words apart.
func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// filler reports whether r may be put between the letters of a word to disguise it.
func filler(r rune) bool { return !spelled(r) && !unicode.IsDigit(r) && r != '\'' }

// imitates returns the letters that r may stand for.
func imitates(r rune) string {
	const signs, letters = "0134578@$!|+€", "o il e a s t b a s i il t e"
	if at := strings.IndexRune(signs, r); at >= 0 {
		return strings.Fields(letters)[at]
	}
	return ""
}
