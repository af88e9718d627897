package inisave

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// An iniFile remembers the line of each value, which INI libraries don't, so
// that a complaint can name it. It keeps the first complaint in problem.
type iniFile struct {
	path     string
	sections map[string]*section
	lines    int
	problem  error
}

type section struct {
	file    *iniFile
	name    string
	line    int
	entries map[string]entry
}

type entry struct {
	file       *iniFile
	key, value string
	line       int
}

func (f *iniFile) complain(line int, problem text.Phrase) {
	if f.problem == nil {
		f.problem = text.NewPhrase("ini.at_line", "file", f.path, "line", line, "problem", problem)
	}
}

// parseINI reads INI text as editors save it and people type it: in any
// Unicode encoding, with any line ends, spacing, case, quotes and comments.
func parseINI(path string, data []byte) *iniFile {
	f := &iniFile{path: path, sections: map[string]*section{}}
	var current *section
	for line := range strings.Lines(plainText(data)) {
		f.lines++
		line = strings.TrimSpace(line[:strings.IndexAny(line+";", ";#")])
		switch separator := strings.IndexAny(line, "=:"); {
		case line == "" || strings.HasPrefix(line, "//"):
		case line[0] == '[' && strings.HasSuffix(line, "]"):
			current = f.open(strings.TrimSpace(line[1 : len(line)-1]))
		case separator < 1:
			f.complain(f.lines, text.NewPhrase("ini.bad_line", "text", strconv.Quote(excerpt(line))))
		case current == nil:
			f.complain(f.lines, text.NewPhrase("ini.before_section", "text", strconv.Quote(excerpt(line))))
		default:
			current.add(entry{f, excerpt(line[:separator]), strings.Trim(line[separator+1:], " \t\"'“”‘’"), f.lines})
		}
	}
	return f
}

func plainText(data []byte) string {
	// Bytes of a legacy code page, which only comments hold, become U+FFFD.
	decoded, _ := encodingOf(data).NewDecoder().Bytes(data)
	// Compatibility forms cover full-width digits and commas, and odd spaces.
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "−", "-", "–", "-",
		"\ufeff", "", "\u200b", "", "\x1a", "").Replace(norm.NFKC.String(string(decoded)))
}

func encodingOf(data []byte) encoding.Encoding {
	zero := bytes.IndexByte(data, 0)
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")) || zero == 1:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")) || zero == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

func excerpt(words string) string { return protocol.CleanText(words, 40) }

func (f *iniFile) open(name string) *section {
	key := strings.ToLower(name)
	if f.sections[key] == nil {
		f.sections[key] = &section{f, excerpt(name), f.lines, map[string]entry{}}
	}
	return f.sections[key]
}

func (s *section) add(e entry) {
	key := strings.ToLower(e.key)
	first, repeated := s.entries[key]
	if !repeated {
		s.entries[key] = e
	} else if first.value != e.value {
		s.file.complain(e.line, text.NewPhrase("ini.repeated", "key", e.key, "line", first.line))
	}
}

func (f *iniFile) section(name string) *section {
	if f.sections[strings.ToLower(name)] == nil {
		f.complain(max(f.lines, 1), text.NewPhrase("ini.no_section", "section", name))
	}
	return f.open(name)
}

func (s *section) get(key string) entry {
	e, ok := s.entries[strings.ToLower(key)]
	if !ok {
		s.file.complain(s.line, text.NewPhrase("ini.no_key", "section", s.name, "key", key))
		return entry{file: s.file, key: key, line: s.line}
	}
	return e
}

// number reads a whole number from low to high. After a complaint it gives low.
func (e entry) number(low, high int) int {
	n, err := strconv.Atoi(e.value)
	if err != nil || n < low || n > high {
		e.file.complain(e.line, text.NewPhrase("ini.bad_number", "key", e.key, "value", strconv.Quote(excerpt(e.value)), "low", low, "high", high))
		return low
	}
	return n
}
