package engine

import (
	"encoding/binary"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const yard = `; A yard with a rock.
#######
#>    #
#  #

#    <
#######
`

func parsed(t testing.TB, text string) Map {
	t.Helper()
	m, err := ParseMap("yard", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAMapGivesWallsAndStarts(t *testing.T) {
	s := preset("tron").WithMap(parsed(t, yard))
	g := started(t, s, 1, 2)
	if g.Snake(1).Heading() != Right {
		g.snakes[0].id, g.snakes[1].id = 2, 1
	}
	expectPicture(t, g, `# # # # # # #
	                     # A . . . . #
	                     # . . # . . .
	                     . . . . . . .
	                     # . . . . B <
	                     # # # # # # #`)
	expect(t, "the length of a snake with a wall behind it", g.Snake(1).Len(), 3)
	expect(t, "snakes when the map has too few starts", len(started(t, s, 1, 3).Snakes()), 3)
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestAMapReadsTheSameHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(yard, "\n", "\r\n")
	for name, text := range map[string]string{
		"CRLF":                 windows,
		"CR":                   strings.ReplaceAll(yard, "\n", "\r"),
		"CRLF converted twice": strings.ReplaceAll(yard, "\n", "\r\r\n"),
		"a byte-order mark":    "\ufeff" + windows,
		"UTF-16LE":             inUTF16(windows, binary.LittleEndian),
		"UTF-16BE":             inUTF16(windows, binary.BigEndian),
		"no last line end":     strings.TrimSpace(yard),
		"blank lines around":   "\n \n" + yard + "\n\t\n",
		"padded line ends":     strings.ReplaceAll(yard, "\n", "    \t\n"),
		"no-break spaces":      strings.ReplaceAll(yard, " ", "\u00a0"),
		"a Latin-1 comment":    yard + "  ; caf\xe9\n",
		"an end-of-file mark":  windows + "\x1a",
	} {
		if got, err := ParseMap("yard", []byte(text)); err != nil || !reflect.DeepEqual(got, parsed(t, yard)) {
			t.Errorf("with %s: %+v, %v", name, got, err)
		}
	}
}

func TestAWrongMapIsRefusedWithLineColumnAndCause(t *testing.T) {
	const floor = ".....\n"
	for want, text := range map[string]string{
		"line 1, column 1: the map is empty":                              "\n; nothing\n",
		"line 4, column 3: 'O' means nothing here":                        "\n; note\n" + floor + "..O..\n",
		"line 1, column 2: '墙' means nothing here":                        ".墙",
		"line 2, column 2: a tab has no fixed width":                      floor + "#\t#\n",
		"line 1, column 2: this is not plain text":                        "#\xdb#",
		"line 4, column 5: the map is 5x4, and must be at least 5x5":      strings.Repeat(floor, 4),
		"line 1, column 257: a map has at most 256 columns":               strings.Repeat(".", 257),
		"line 257, column 1: a map has at most 256 rows":                  strings.Repeat(floor, 257),
		"line 1, column 1: the file has 1048577 bytes":                    strings.Repeat("\n", 1<<20+1),
		"line 5, column 2: this start faces a wall":                       strings.Repeat(floor, 4) + ".>#..",
		"line 5, column 3: this start faces a wall":                       "..#..\n" + strings.Repeat(floor, 3) + "..v..",
		"line 4, column 1: this start is walled off from the one on line": ">....\n" + floor + "#####\n>....\n#####",
		"line 1, column 1: no snake can start here":                       strings.Repeat("..#.#\n#####\n", 3),
	} {
		if _, err := ParseMap("yard", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), `map "yard", `+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheBuiltInMapsAreSymmetricOpenAndFair(t *testing.T) {
	expect(t, "maps", len(Maps()), 6)
	for _, m := range Maps() {
		t.Run(m.Name, func(t *testing.T) {
			s := preset("race").WithMap(m)
			for _, p := range m.Walls {
				expect(t, "a wall opposite each wall", slices.Contains(m.Walls, Point{m.Width - 1 - p.X, m.Height - 1 - p.Y}), true)
			}
			g := started(t, s, 1, 1)
			open := reachable(g, g.Snake(1).At(0))
			expect(t, "cells within reach", len(open), m.Width*m.Height-len(m.Walls))
			for p := range open {
				if g.board.cutsInTwo(p) {
					t.Errorf("%v leads into a dead end", p)
				}
			}
			for snakes := 2; snakes <= 8; snakes++ {
				expectFairStarts(t, s, snakes, 8)
			}
			for _, mode := range Modes() {
				g := started(t, mode.Settings.WithMap(m), 1, 1)
				expect(t, "room ahead in "+mode.Name, freeRun(g, g.Snake(1)) >= shortestRun, true)
			}
		})
	}
}

func FuzzParseMap(f *testing.F) {
	f.Add([]byte(yard))
	f.Add([]byte(inUTF16(yard, binary.LittleEndian)))
	f.Add([]byte(">.v..\r\n.....\r\n..#..\r\n.....\r\n^...<"))
	located := regexp.MustCompile(`^map "any", line [1-9]\d*, column [1-9]\d*: \w*`)
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := ParseMap("any", text)
		if err != nil {
			expect(t, "a place in "+err.Error(), located.MatchString(err.Error()), true)
			return
		}
		for _, mode := range []string{"race", "garden"} {
			s := preset(mode).WithMap(m)
			s.Wrap = m.NeedsWrap != nil
			g := started(t, s, 1, max(1, len(m.Starts)))
			g.Step()
			for _, s := range g.Snakes() {
				expect(t, "a start that faces a wall", causeOf(s) == HitWall, false)
			}
		}
	})
}
