package tournament

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// A Table is the standings.
type Table struct {
	Games int
	Rows  []Row // in the order of the entrants
}

// A Row is one bot's totals. A draw is a first place that was shared.
type Row struct {
	Name                          string
	Games, Wins, Draws, Score     int
	Timeouts, Crashes, BadAnswers int
}

// A result is how one game went for one seat.
type result struct {
	first                         bool // alone or with others
	score                         int
	timeouts, crashes, badAnswers int
}

func newTable(entrants []Entrant) *Table {
	t := &Table{}
	for _, e := range entrants {
		t.Rows = append(t.Rows, Row{Name: e.Name})
	}
	return t
}

func (t *Table) add(entrants []int, results []result) {
	t.Games++
	firsts := 0
	for _, r := range results {
		if r.first {
			firsts++
		}
	}
	for seat, r := range results {
		row := &t.Rows[entrants[seat]]
		row.Games++
		row.Score += r.score
		row.Timeouts += r.timeouts
		row.Crashes += r.crashes
		row.BadAnswers += r.badAnswers
		if r.first && firsts == 1 {
			row.Wins++
		} else if r.first {
			row.Draws++
		}
	}
}

func (r Row) perGame(total int) float64 { return float64(total) / float64(max(r.Games, 1)) }

// interval is the Wilson score interval of the win rate at 95%, which holds
// for few games and lopsided results too.
func (r Row) interval() (low, high float64) {
	if r.Games == 0 {
		return 0, 1
	}
	const z = 1.959964
	n, p := float64(r.Games), r.perGame(r.Wins)
	middle, spread, scale := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)), 1+z*z/n
	return max((middle-spread)/scale, 0), min((middle+spread)/scale, 1)
}

func (t *Table) ranked() []Row {
	return slices.SortedStableFunc(slices.Values(t.Rows), func(a, b Row) int {
		return cmp.Or(cmp.Compare(b.perGame(b.Wins), a.perGame(a.Wins)), cmp.Compare(b.perGame(b.Draws), a.perGame(a.Draws)))
	})
}

// String lays the table out for a terminal, best first.
func (t *Table) String() string {
	lines := [][]string{{"Bot", "Games", "Wins", "Draws", "Win rate", "95% interval", "Score", "Timeouts", "Crashes", "Bad"}}
	for _, r := range t.ranked() {
		low, high := r.interval()
		lines = append(lines, []string{
			r.Name, strconv.Itoa(r.Games), strconv.Itoa(r.Wins), strconv.Itoa(r.Draws),
			fmt.Sprintf("%.1f%%", 100*r.perGame(r.Wins)), fmt.Sprintf("%.1f-%.1f%%", 100*low, 100*high),
			fmt.Sprintf("%.1f", r.perGame(r.Score)), strconv.Itoa(r.Timeouts), strconv.Itoa(r.Crashes), strconv.Itoa(r.BadAnswers),
		})
	}
	// text/tabwriter would count a Chinese letter as one column.
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, field := range line {
			widths[i] = max(widths[i], uniseg.StringWidth(field))
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line[0] + strings.Repeat(" ", widths[0]-uniseg.StringWidth(line[0])))
		for i, field := range line[1:] {
			fmt.Fprintf(&text, "  %*s", widths[i+1], field)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// WriteCSV writes a row for each bot, best first.
func (t *Table) WriteCSV(w io.Writer) error {
	records := [][]string{{"name", "games", "wins", "draws", "win_rate", "win_rate_low", "win_rate_high", "mean_score", "timeouts", "crashes", "bad_answers"}}
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', 4, 64) }
	for _, r := range t.ranked() {
		low, high := r.interval()
		records = append(records, []string{
			asText(r.Name), strconv.Itoa(r.Games), strconv.Itoa(r.Wins), strconv.Itoa(r.Draws),
			decimal(r.perGame(r.Wins)), decimal(low), decimal(high), decimal(r.perGame(r.Score)),
			strconv.Itoa(r.Timeouts), strconv.Itoa(r.Crashes), strconv.Itoa(r.BadAnswers),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// asText keeps a spreadsheet from taking a name for a formula, also where it
// splits rows at semicolons.
func asText(name string) string {
	parts := strings.Split(name, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
