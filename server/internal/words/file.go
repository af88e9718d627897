package words

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"snake.example/snake/protocol"
)

const (
	maxFileBytes  = 1 << 20
	maxExceptions = 1000
	// maxEntryWords tells a phrase from a list that has only spaces between its words.
	maxEntryWords = 6
)

var (
	remark = regexp.MustCompile(`[(（][^()（）]*[)）]`)
	masked = regexp.MustCompile(`\pL\*+\pL`)
)

// Load reads a file of words. With no path it returns the nil List.
func Load(path string) (*List, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("can't read the blocked words: %w", err)
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("can't read the blocked words: %w", err)
	}
	list, err := Parse(saved)
	if err != nil {
		return nil, fmt.Errorf("the blocked words in %s: %w", path, err)
	}
	return list, nil
}

// Parse reads words that are set apart by lines, commas, semicolons, slashes or tabs. A # begins
// a comment, and brackets enclose one.
func Parse(saved []byte) (*List, error) {
	if len(saved) > maxFileBytes {
		return nil, fmt.Errorf("the file is over %d KiB", maxFileBytes>>10)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return nil, err
	}
	text := strings.TrimRight(string(decoded), "\x1a\x00")
	if strings.HasPrefix(text, `{\rtf`) {
		return nil, errors.New("the file is rich text; save it as plain text")
	}
	list := &List{}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u0085", "\n", "＃", "#").Replace(text)
	for i, line := range strings.Split(lines, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if err := list.addLine(line); err != nil {
			return nil, fmt.Errorf("line %d %w", i+1, err)
		}
	}
	switch {
	case list.root.next == nil:
		return nil, errors.New("the file has no word; write one on each line")
	case len(list.allowed) > maxExceptions:
		return nil, fmt.Errorf("the file has over %d exceptions", maxExceptions)
	}
	return list, nil
}

func (l *List) addLine(line string) error {
	if !utf8.ValidString(line) || strings.ContainsAny(line, "\x00\ufffd") {
		return errors.New("is not UTF-8; save the file as plain text in UTF-8")
	}
	// What a pasted code block or a spreadsheet puts around a list.
	if mark := strings.Trim(line, " \"\ufeff"); strings.HasPrefix(mark, "```") || strings.HasPrefix(mark, "sep=") {
		return nil
	}
	line = remark.ReplaceAllString(line, " ")
	for _, entry := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;/\t，；、／", r) }) {
		entry = strings.Trim(protocol.CleanText(entry, len(entry)), ` "'“”‘’`)
		// The bullet or the number of a list that was pasted.
		if mark, rest, found := strings.Cut(entry, " "); found && isListMark(mark) {
			entry = rest
		}
		if strings.Count(entry, " ") >= maxEntryWords {
			return fmt.Errorf("has a phrase of over %d words; put a comma or a new line between words, and # before a comment", maxEntryWords)
		}
		if masked.MatchString(entry) {
			return fmt.Errorf("has %q; spell the word out, since a * counts only at either end", entry)
		}
		if strings.Count(entry, " ") > 1 {
			l.longPhrases = append(l.longPhrases, entry)
		}
		l.add(entry)
	}
	return nil
}

func isListMark(mark string) bool {
	ending := strings.TrimLeft(mark, "0123456789")
	return mark == "*" || ending != mark && (ending == "." || ending == ")")
}
