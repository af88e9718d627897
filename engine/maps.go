package engine

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	minMapSide = 5
	// Room for the largest board in UTF-16, several times over.
	maxMapBytes = 1 << 20
	startMarks  = "^>v<" // in the order of the headings
)

//go:embed maps/*.txt
var mapFiles embed.FS

// Map is a board with walls and, if it likes, starting places.
type Map struct {
	Name          string
	Width, Height int
	Walls         []Point
	Starts        []Start
	// NeedsWrap, unless nil, says why the map can be played only where the edges wrap.
	NeedsWrap error
}

// Maps returns the built-in maps, by name. Each call parses them afresh.
func Maps() []Map {
	files, err := mapFiles.ReadDir("maps")
	if err != nil {
		panic(err)
	}
	maps := make([]Map, len(files))
	for i, file := range files {
		text, err := mapFiles.ReadFile("maps/" + file.Name())
		if err == nil {
			maps[i], err = ParseMap(strings.TrimSuffix(file.Name(), ".txt"), text)
		}
		if err != nil {
			panic(err)
		}
	}
	return maps
}

// ParseMap reads a map drawn as text, one character to a cell: # for a wall,
// a dot or a space for floor, and ^ > v < for a starting place and its heading.
// Lines that start with a semicolon are comments. An error names the line, the
// column and the cause.
func ParseMap(name string, text []byte) (Map, error) {
	p := mapParser{Map: Map{Name: name}}
	if len(text) > maxMapBytes {
		return Map{}, p.errorAt(1, 1, "the file has %d bytes, and a map at most %d", len(text), maxMapBytes)
	}
	if err := p.readRows(decodeText(text)); err != nil {
		return Map{}, err
	}
	if p.NeedsWrap = p.checkPlayable(false); p.NeedsWrap != nil {
		if err := p.checkPlayable(true); err != nil {
			return Map{}, err
		}
	}
	return p.Map, nil
}

// decodeText undoes what editors do to plain text: a byte-order mark, UTF-16,
// and the line ends and end-of-file mark of other systems.
func decodeText(data []byte) string {
	var order binary.ByteOrder
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) {
		order = binary.LittleEndian
	} else if bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		order = binary.BigEndian
	}
	text := string(data)
	if order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		text = string(utf16.Decode(units))
	}
	text = strings.TrimSuffix(strings.TrimPrefix(text, "\ufeff"), "\x1a")
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

type mapParser struct {
	Map
	lines []int // the line of the file that each row came from
}

func (p *mapParser) errorAt(line, column int, format string, args ...any) error {
	return fmt.Errorf("map %q, line %d, column %d: %s", p.Name, line, column, fmt.Sprintf(format, args...))
}

func (p *mapParser) readRows(text string) error {
	line := 0
	for row := range strings.SplitSeq(text, "\n") {
		line++
		row = strings.TrimRightFunc(row, unicode.IsSpace)
		if strings.HasPrefix(strings.TrimSpace(row), ";") || row == "" && p.Height == 0 {
			continue
		}
		// An empty line is a row of floor, but only if a drawn row follows it.
		p.lines = append(p.lines, line)
		if row == "" {
			continue
		}
		if p.Height = len(p.lines); p.Height > maxSide {
			return p.errorAt(p.lines[maxSide], 1, "a map has at most %d rows", maxSide)
		}
		if err := p.readRow(row, line); err != nil {
			return err
		}
	}
	return nil
}

func (p *mapParser) readRow(row string, line int) error {
	at := Point{0, p.Height - 1}
	for _, c := range row {
		heading := strings.IndexRune(startMarks, unicode.ToLower(c))
		switch {
		case c == '#':
			p.Walls = append(p.Walls, at)
		case heading >= 0:
			p.Starts = append(p.Starts, Start{at, Dir(heading)})
		case c == '\t':
			return p.errorAt(line, at.X+1, "a tab has no fixed width; use dots or spaces for floor")
		case c == utf8.RuneError || c == 0:
			return p.errorAt(line, at.X+1, "this is not plain text; save the map as UTF-8")
		case c != '.' && c != ' ' && c != '\u00a0':
			return p.errorAt(line, at.X+1, "%q means nothing here; use # for a wall, . for floor, or ^ > v < for a start", c)
		}
		if at.X++; at.X > maxSide {
			return p.errorAt(line, at.X, "a map has at most %d columns", maxSide)
		}
	}
	p.Width = max(p.Width, at.X)
	return nil
}

func (p *mapParser) checkPlayable(wrap bool) error {
	if p.Height == 0 {
		return p.errorAt(1, 1, "the map is empty; draw it with # for walls and . for floor")
	}
	if p.Width < minMapSide || p.Height < minMapSide {
		return p.errorAt(p.lines[p.Height-1], p.Width, "the map is %dx%d, and must be at least %dx%d",
			p.Width, p.Height, minMapSide, minMapSide)
	}
	s := Settings{Wrap: wrap}.WithMap(p.Map)
	b := startingBoard(&s)
	for _, start := range p.Starts {
		line, column := p.lines[start.At.Y], start.At.X+1
		if !b.open(start.At) {
			return p.errorAt(line, column, "this start is walled off from the one on line %d", p.lines[p.Starts[0].At.Y])
		}
		if !b.open(b.next(start.At, start.Heading)) {
			return p.errorAt(line, column, "this start faces a wall; turn it or move it")
		}
	}
	if s.checkRoom(&b, 1) != nil {
		return p.errorAt(p.lines[0], 1, "no snake can start here; clear a longer stretch of floor or draw a start")
	}
	return nil
}
