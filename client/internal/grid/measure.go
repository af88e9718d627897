package grid

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width is the number of columns that text takes.
func Width(text string) (columns int) {
	for text != "" {
		var width int
		_, text, width = firstCharacter(text)
		columns += width
	}
	return columns
}

// firstCharacter spares plain ASCII, which most of a picture is, the cost of Unicode's rules.
func firstCharacter(text string) (char, rest string, width int) {
	if text[0] >= ' ' && text[0] <= '~' && (len(text) == 1 || text[1] <= '~') {
		return text[:1], text[1:], 1
	}
	char, rest, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	return char, rest, width
}

// Widest is the width of the widest text.
func Widest(texts ...string) int {
	widest := 0
	for _, text := range texts {
		widest = max(widest, Width(text))
	}
	return widest
}

// Cut shortens text to at most width columns, ending it with "…".
func Cut(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	if width < 1 {
		return ""
	}
	head, _ := split(text, width-1)
	return head + "…"
}

// Tail is Cut for text whose end matters, such as a line being typed.
func Tail(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	for text != "" && Width(text) >= width {
		_, text, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	}
	return "…" + text
}

// Pad fills text with blanks to width columns.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-Width(text), 0))
}

// split divides text after the last character that fits in width columns.
func split(text string, width int) (head, rest string) {
	rest = text
	for state := -1; rest != ""; {
		_, after, w, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= w; width < 0 {
			break
		}
		rest, state = after, next
	}
	return text[:len(text)-len(rest)], rest
}

// Wrap breaks text into lines of at most width columns, where its language
// allows, and inside a word only if that is longer than a line.
func Wrap(text string, width int) []string {
	width = max(width, widestCharacter)
	var lines []string
	line := ""
	for state := -1; text != ""; {
		var word string
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		if line != "" && Width(strings.TrimRight(line+word, " \n")) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		for line += word; Width(strings.TrimRight(line, " \n")) > width; {
			var head string
			head, line = split(line, width)
			lines = append(lines, head)
		}
		if strings.HasSuffix(line, "\n") || text == "" {
			lines, line = append(lines, strings.TrimRight(line, " \n")), ""
		}
	}
	return lines
}

// The three-em dash is the widest, and a line must hold any one character.
const widestCharacter = 4
