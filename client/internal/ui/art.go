package ui

import (
	"strings"

	"snake.example/snake/client/internal/grid"
)

// Art is a picture in rows of pixels, where # is ink.
type Art string

// The pictures.
const (
	Logo Art = `
.####.#...#..###..#..#.####
#.....##..#.#...#.#.#..#...
.###..#.#.#.#####.##...###.
....#.#..##.#...#.#.#..#...
####..#...#.#...#.#..#.####`

	Skull Art = `
..#########..
.###########.
#############
##...###...##
##...###...##
######.######
.####...####.
...#######...
...#.#.#.#...
...#######...`

	Trophy Art = `
..#########..
#############
#.#########.#
#.#########.#
.###########.
...#######...
.....###.....
.....###.....
....#####....
...#######...`
)

func (a Art) rows() []string { return strings.Split(string(a), "\n")[1:] }

// Times returns the picture with each pixel n wide and n high.
func (a Art) Times(n int) Art {
	enlarge := strings.NewReplacer("#", strings.Repeat("#", n), ".", strings.Repeat(".", n))
	var art strings.Builder
	for _, row := range a.rows() {
		art.WriteString(strings.Repeat("\n"+enlarge.Replace(row), n))
	}
	return Art(art.String())
}

// Scale is how large things should be drawn to suit the window: 1 at 80×24, 2
// from 110×34, and 3 from 160×50.
func (c *Canvas) Scale() int {
	switch all := c.Bounds(); {
	case all.W >= 160 && all.H >= 50:
		return 3
	case all.W >= 110 && all.H >= 34:
		return 2
	}
	return 1
}

// Enlarged draws each pixel n columns wide and as high, in its row's style.
func (c *Canvas) Enlarged(a Art, n int, style func(row int) grid.Style) []Line {
	if n%2 == 0 {
		return c.Large(a.Times(n/2), func(row int) grid.Style { return style(row * 2 / n) })
	}
	return c.Small(a.Times(n), func(row int) grid.Style { return style(row / n) })
}

// Large draws each pixel two columns wide, in its row's style.
func (c *Canvas) Large(a Art, style func(row int) grid.Style) []Line {
	var lines []Line
	for y, row := range a.rows() {
		ink := style(y)
		var line Line
		for _, pixel := range row {
			if pixel == '#' {
				line = line.Add(c.solid(2, ink))
			} else {
				line = line.Add("  ", grid.Style{})
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Small draws two pixels to a character, in the style of the upper one's row.
func (c *Canvas) Small(a Art, style func(row int) grid.Style) []Line {
	rows := a.rows()
	rows = append(rows, strings.Repeat(".", len(rows[0])))
	var lines []Line
	for y := 0; y+1 < len(rows); y += 2 {
		ink := style(y)
		var line Line
		for x := range rows[y] {
			switch upper, lower := rows[y][x] == '#', rows[y+1][x] == '#'; {
			case upper && lower:
				line = line.Add(c.solid(1, ink))
			case upper && !c.ASCII: // in many fonts ▀ leaves a line above it
				line = line.Add("▄", grid.Style{FG: ink.FG, Bold: ink.Bold, Reverse: true})
			case upper:
				line = line.Add(`"`, ink)
			case lower:
				line = line.Add(c.Pick("▄", "o"), ink)
			default:
				line = line.Add(" ", grid.Style{})
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// solid is so many columns of ink, with none of the gaps that fonts leave between blocks.
func (c *Canvas) solid(columns int, ink grid.Style) (string, grid.Style) {
	if c.ASCII {
		return strings.Repeat("#", columns), ink
	}
	if ink.FG == grid.Default {
		return strings.Repeat(" ", columns), grid.Style{Bold: ink.Bold, Reverse: true}
	}
	return strings.Repeat("█", columns), c.Filled(ink)
}

// AllIn gives every row of a picture one style.
func AllIn(style grid.Style) func(int) grid.Style { return func(int) grid.Style { return style } }

// Stack centres lines from the top of r, and returns what is left below them.
func (c *Canvas) Stack(r grid.Rect, lines ...Line) grid.Rect {
	for row, line := range lines {
		c.WriteMiddle(r, row, line)
	}
	return r.Below(len(lines))
}
