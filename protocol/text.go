package protocol

import (
	"slices"
	"strings"
	"unicode"
)

const (
	escape         = '\x1b'
	nonJoiner      = '\u200c' // part of Persian spelling
	joiner         = '\u200d' // glues emoji together
	maxStackedMark = 3        // enough for any script; more is decoration that spills over other lines
)

// CleanName makes a typed name safe to show; see CleanText.
func CleanName(name string) string { return CleanText(name, MaxNameRunes) }

// CleanRoom returns the one spelling of a room's name, so that "Friday Fun"
// and "friday-fun" meet. The result needs no quoting in a shell, and only
// percent-encoding in a URL. It is empty if nothing usable was typed.
func CleanRoom(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case r == '\'' || r == '’':
			return -1
		case r > unicode.MaxASCII || r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, CleanText(name, MaxRoomRunes))
	name = strings.ReplaceAll(CleanText(name, MaxRoomRunes), " ", "-")
	name = strings.TrimLeftFunc(name, func(r rune) bool { return r == '-' || attaches(r) })
	return strings.TrimRight(name, "-"+string(joiner)+string(nonJoiner))
}

// CleanText makes outside text safe for one line of a terminal, page or log.
// It drops escape sequences, control and invisible characters and marks that
// change the text's direction, folds white space, and cuts to maxRunes.
func CleanText(text string, maxRunes int) string {
	var kept []rune
	marks := 0
	for runes := []rune(text); len(runes) > 0 && len(kept) < maxRunes; runes = runes[1:] {
		r := runes[0]
		attachable := len(kept) > 0 && kept[len(kept)-1] != ' '
		switch {
		case r == escape:
			runes = runes[escapeLength(runes)-1:]
		case unicode.IsSpace(r):
			if attachable {
				kept = append(kept, ' ')
			}
		case attaches(r):
			if marks++; attachable && marks <= maxStackedMark {
				kept = append(kept, r)
			}
		case visible(r):
			length := flagLength(runes)
			if len(kept)+length > maxRunes {
				length = 1 // half of its tags would be no flag
			}
			kept, marks, runes = append(kept, runes[:length]...), 0, runes[length-1:]
		}
	}
	return strings.TrimRight(string(kept), " "+string(joiner)+string(nonJoiner))
}

// attaches reports whether r only changes the character before it.
func attaches(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Me) || r == joiner || r == nonJoiner
}

func visible(r rune) bool {
	// Emoji newer than Go's tables are unassigned there.
	emoji := r >= 0x1f300 && r <= 0x1faff
	const blankBraille = '\u2800'
	return (unicode.IsGraphic(r) || emoji) && r != unicode.ReplacementChar && r != blankBraille &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

// flagLength measures the flag of a region, such as Scotland's, that runes
// begins with, or else is 1. Such a flag is a black one, the region's code in
// invisible tag characters, and a closing tag. Nowhere else are tags kept.
func flagLength(runes []rune) int {
	const blackFlag, tags, closingTag, shortestCode, longestCode = '🏴', 0xe0000, 0xe007f, 3, 7
	if runes[0] != blackFlag {
		return 1
	}
	code := slices.IndexFunc(runes[1:min(len(runes), longestCode+2)], func(r rune) bool {
		letter := r - tags
		return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9')
	})
	if code < shortestCode || runes[1+code] != closingTag {
		return 1
	}
	return code + 2
}

// escapeLength measures the terminal sequence that runes begins with.
func escapeLength(runes []rune) int {
	if len(runes) < 2 || runes[1] != '[' && runes[1] != ']' {
		return 1
	}
	for i := 2; i < len(runes); i++ {
		r := runes[i]
		endsControl := runes[1] == '[' && r >= '@' && r <= '~'
		endsCommand := runes[1] == ']' && (r == '\a' || r == '\\' && runes[i-1] == escape)
		if endsControl || endsCommand {
			return i + 1
		}
	}
	return 2
}
