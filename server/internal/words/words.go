// Package words finds the words that a server does not allow, through the usual
// disguises, and without refusing the harmless words that short ones are part of.
package words

import (
	"log/slog"
	"slices"
	"strings"
	"unicode"
)

// leastInside is the length from which a word is also found inside longer ones.
const leastInside = 5

// A List is safe for concurrent use. The nil List blocks nothing.
type List struct {
	root node
	// allowed are the exceptions, and entries the whole list as it was understood.
	allowed     [][]rune
	entries     []string
	longPhrases []string
}

// A node is a prefix of some of the words, which ends in char.
type node struct {
	char rune
	next map[rune]*node
	ends []reach
}

// A reach says on which sides a word may be joined to other letters.
type reach struct{ before, after bool }

// Entries returns the list as it was understood, with * where a word may go on.
func (l *List) Entries() []string { return l.entries }

// Report logs what was read, and warns of what may have been meant as several words.
func (l *List) Report(log *slog.Logger) {
	if l == nil {
		return
	}
	log.Info("blocked words read", "entries", len(l.entries))
	if len(l.longPhrases) > 0 {
		log.Warn("some blocked words count as one phrase; put commas between words that are blocked each by itself",
			"phrases", len(l.longPhrases), "first", l.longPhrases[0])
	}
}

// add takes a word, a word with * at either end, or ! and an exception.
func (l *List) add(entry string) {
	var chars []rune
	for _, g := range fold(entry) {
		chars = append(chars, g.char)
	}
	entry = strings.TrimSpace(string(chars))
	if exception, found := strings.CutPrefix(entry, "!"); found {
		if exception = strings.TrimSpace(exception); exception != "" {
			l.allowed, l.entries = append(l.allowed, []rune(exception)), append(l.entries, "!"+exception)
		}
		return
	}
	chars = slices.DeleteFunc(chars, func(r rune) bool { return filler(r) && imitates(r) == "" && !unicode.Is(unicode.So, r) })
	if len(chars) == 0 {
		return
	}
	long := len(chars) >= leastInside
	extent := reach{long || strings.HasPrefix(entry, "*"), long || strings.HasSuffix(entry, "*")}
	l.insert(chars, extent)
	if !extent.after {
		l.insert(append(slices.Clip(chars), 's'), extent)
	}
	star := map[bool]string{true: "*"}
	l.entries = append(l.entries, star[extent.before]+string(chars)+star[extent.after])
}

func (l *List) insert(word []rune, extent reach) {
	n := &l.root
	for _, char := range word {
		if n.next[char] == nil {
			if n.next == nil {
				n.next = map[rune]*node{}
			}
			n.next[char] = &node{char: char}
		}
		n = n.next[char]
	}
	if !slices.Contains(n.ends, extent) {
		n.ends = append(n.ends, extent)
	}
}

// An attempt is a word of the list that the text has matched so far.
type attempt struct {
	*node
	// opened says that it began where a word may, and spaced that it has passed a filler.
	opened, spaced bool
	// literal says that it is more than look-alikes, as the number 455 is not.
	literal bool
}

// complete reports whether the attempt is a word of the list if it ends with g. One
// that is spread out must be whole, or "this hit" would hold a word.
func (a attempt) complete(g glyph) bool {
	return a.literal && slices.ContainsFunc(a.ends, func(r reach) bool {
		return (a.opened || r.before && !a.spaced) && (g.closes || r.after && !a.spaced)
	})
}

// Blocks reports whether text holds a word of the list.
func (l *List) Blocks(text string) bool {
	if l == nil {
		return false
	}
	attempts := map[attempt]bool{}
	for _, g := range l.withoutAllowed(fold(text)) {
		attempts[attempt{node: &l.root, opened: g.opens}] = true
		next := map[attempt]bool{}
		for a := range attempts {
			for _, char := range string(g.char) + imitates(g.char) {
				if child := a.next[char]; child != nil {
					next[attempt{child, a.opened, a.spaced, a.literal || char == g.char}] = true
				}
			}
			if g.stretched && g.char == a.char {
				next[a] = true
			}
		}
		for a := range next {
			if a.complete(g) {
				return true
			}
		}
		for a := range attempts {
			if a.spaced = true; filler(g.char) && a.opened && a.node != &l.root {
				next[a] = true
			}
		}
		attempts = next
	}
	return false
}

// withoutAllowed blanks the exceptions with something that no word can cross.
func (l *List) withoutAllowed(glyphs []glyph) []glyph {
	const blank = '9'
	for _, word := range l.allowed {
		for at := 0; at+len(word) <= len(glyphs); at++ {
			if part := glyphs[at : at+len(word)]; slices.EqualFunc(part, word, func(g glyph, r rune) bool { return g.char == r }) {
				for i := range part {
					part[i] = glyph{char: blank}
				}
			}
		}
	}
	return glyphs
}
