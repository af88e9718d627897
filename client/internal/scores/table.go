package scores

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// WriteTable writes aligned columns for people, in local time.
func (l List) WriteTable(out *bufio.Writer, language text.Language) {
	if len(l.rows) == 0 {
		fmt.Fprintln(out, language.Say("scores.none_listed"))
		return
	}
	writeColumns(out, l.columns(language))
	fmt.Fprintln(out, language.Say("scores.records", "count", len(l.rows)))
}

func writeColumns(out *bufio.Writer, columns []column) {
	for row := range columns[0].cells {
		var line strings.Builder
		for _, c := range columns[:len(columns)-1] {
			line.WriteString(c.padded(row) + "  ")
		}
		// Terminals disagree on the width of some names, so those come last.
		fmt.Fprintln(out, line.String()+columns[len(columns)-1].cells[row])
	}
}

// columns leaves out those that no row has anything for.
func (l List) columns(language text.Language) (columns []column) {
	add := func(heading string, numeric bool, cell func(protocol.Game) string) {
		c := column{cells: []string{heading}, numeric: numeric}
		for _, g := range l.rows {
			c.add(cell(g))
		}
		if c.width > 0 {
			c.width = max(c.width, uniseg.StringWidth(heading))
			columns = append(columns, c)
		}
	}
	number := language.Say("scores.number")
	if l.best {
		number = language.Say("scores.rank")
	}
	add(number, true, func(g protocol.Game) string { return strconv.Itoa(g.Number) })
	add(language.Say("game.score"), true, func(g protocol.Game) string {
		if l.isRun(g) {
			return language.CourseRun(g.Millis, g.Score)
		}
		return language.Merit(meritOf(g), g.Unit)
	})
	add(language.Say("scores.won_in"), true, func(g protocol.Game) string {
		if g.Millis == 0 || l.isRun(g) {
			return ""
		}
		return language.Say("merit.seconds", "number", fmt.Sprintf("%.1f", float64(g.Millis)/1000))
	})
	add(language.Say("scores.place"), true, func(g protocol.Game) string {
		if l.isRun(g) { // it has a place only in its day's table
			return ""
		}
		return unlessZero(g.Place)
	})
	add(language.Say("result.rating"), true, func(g protocol.Game) string { return ifRated(g, "%d (%+d)", g.Rating, g.RatingChange) })
	add(language.Say("setup.mode"), false, func(g protocol.Game) string { return language.Mode(g.Mode) })
	add(language.Say("setup.speed"), false, func(g protocol.Game) string { return language.Speed(g.Speed) })
	add(language.Say("setup.map"), false, func(g protocol.Game) string {
		if g.Map == "" {
			return ""
		}
		return language.Map(g.Map)
	})
	add(language.Say("game.time"), false, func(g protocol.Game) string { return g.At.Local().Format(time.DateTime) })
	add(language.Say("scores.why_unranked"), false, func(g protocol.Game) string {
		if l.best || g.Ranked {
			return ""
		}
		if g.CountsOnMap {
			return language.Say("scores.counts_on_map")
		}
		return language.Unranked(g.Unranked)
	})
	add(language.Say("common.name"), false, func(g protocol.Game) string { return g.Name })
	return columns
}

func (l List) isRun(g protocol.Game) bool { return l.course != "" && g.Mode == l.course }

// A column's first cell is its heading.
type column struct {
	cells   []string
	width   int
	numeric bool
}

func (c *column) add(cell string) {
	c.cells, c.width = append(c.cells, cell), max(c.width, uniseg.StringWidth(cell))
}

func (c column) padded(row int) string {
	padding := strings.Repeat(" ", c.width-uniseg.StringWidth(c.cells[row]))
	if c.numeric {
		return padding + c.cells[row]
	}
	return c.cells[row] + padding
}
