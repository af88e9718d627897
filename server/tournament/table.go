package tournament

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"snake.example/snake/protocol"
)

// A Table is how a tournament went.
type Table struct {
	Games int
	Rows  []Row // in the order of the entrants
	// Standings lists the same bots, best first.
	Standings []Standing
	// Played lists the games by number, if the Config says to keep them.
	Played []Game
}

// A Row is one bot's totals. A draw is a first place that was shared.
type Row struct {
	Name                          string
	Games, Wins, Draws, Score     int
	Timeouts, Crashes, BadAnswers int
}

// A Standing is a bot's place on the ladder.
type Standing struct {
	Row
	// Entrant is its index among the Config's.
	Entrant int
	// Rating is 1500 for the field's average, and 400 more for a bot that finishes
	// ahead ten times as often as behind. With 95% confidence it is right to within
	// Margin. Both are 0 for a bot without a game, or with a Failure.
	Rating, Margin float64
	// MeanSurvival is in ticks.
	MeanPlace, MeanSurvival float64
	// Failure says why it never made a move. Such bots come last.
	Failure string
}

// A Game is one that has been played.
type Game struct {
	Number int `json:"number"`
	Ticks  int `json:"ticks"`
	// Results is by seat, so the first is snake 1's.
	Results []Result `json:"results"`
}

// A Result is how one game went for one bot.
type Result struct {
	// Entrant is its index among the Config's.
	Entrant int `json:"entrant"`
	Place   int `json:"place"`
	Score   int `json:"score"`
	// Survived counts the ticks that its snake began alive.
	Survived int `json:"survived"`
	// Death is empty if it ended alive, and By is the snake that it hit, or 0.
	Death      protocol.Cause `json:"death,omitempty"`
	By         int            `json:"by,omitempty"`
	Timeouts   int            `json:"timeouts,omitempty"`
	Crashes    int            `json:"crashes,omitempty"`
	BadAnswers int            `json:"bad_answers,omitempty"`
	// Failure says why it made no move in this game.
	Failure string `json:"failure,omitempty"`
}

func (r Row) perGame(total int) float64 { return float64(total) / float64(max(r.Games, 1)) }

// interval is the Wilson score interval of the win rate at 95%, which holds
// for few games and lopsided results too.
func (r Row) interval() (low, high float64) {
	if r.Games == 0 {
		return 0, 1
	}
	const z = z95
	n, p := float64(r.Games), r.perGame(r.Wins)
	middle, spread, scale := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)), 1+z*z/n
	return max((middle-spread)/scale, 0), min((middle+spread)/scale, 1)
}

func (s Standing) rated() bool { return s.Margin > 0 }

func compareStandings(a, b Standing) int {
	tier := func(s Standing) int {
		if s.Failure != "" {
			return 2
		} else if !s.rated() {
			return 1
		}
		return 0
	}
	// Ratings that differ only by rounding are equal.
	return cmp.Or(tier(a)-tier(b), cmp.Compare(math.Round(1000*b.Rating), math.Round(1000*a.Rating)),
		cmp.Compare(b.perGame(b.Wins), a.perGame(a.Wins)), cmp.Compare(b.perGame(b.Draws), a.perGame(a.Draws)))
}

// ranked also serves a table that was made of rows alone.
func (t *Table) ranked() []Standing {
	standings := slices.Clone(t.Standings)
	if standings == nil {
		for i, row := range t.Rows {
			standings = append(standings, Standing{Row: row, Entrant: i})
		}
	}
	slices.SortStableFunc(standings, compareStandings)
	return standings
}

// String lays the table out for a terminal, best first.
func (t *Table) String() string { return t.In(english{}) }

// In is String in other words.
func (t *Table) In(words Words) string {
	lines := [][]string{words.Headings()}
	for _, s := range t.ranked() {
		low, high := s.interval()
		rating, margin := "-", "-"
		if s.rated() {
			rating, margin = fmt.Sprintf("%.0f", s.Rating), fmt.Sprintf("%.0f", s.Margin)
		}
		lines = append(lines, []string{
			s.Name, strconv.Itoa(s.Games), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws),
			fmt.Sprintf("%.1f%%", 100*s.perGame(s.Wins)), fmt.Sprintf("%.1f-%.1f%%", 100*low, 100*high),
			fmt.Sprintf("%.1f", s.perGame(s.Score)), strconv.Itoa(s.Timeouts), strconv.Itoa(s.Crashes), strconv.Itoa(s.BadAnswers),
			rating, margin, fmt.Sprintf("%.2f", s.MeanPlace), fmt.Sprintf("%.0f", s.MeanSurvival),
		})
	}
	return inColumns(lines)
}

// inColumns is needed as text/tabwriter would count a Chinese letter as one column.
func inColumns(lines [][]string) string {
	widths := map[int]int{}
	for _, line := range lines {
		for i, field := range line {
			widths[i] = max(widths[i], uniseg.StringWidth(field))
		}
	}
	var text strings.Builder
	for _, line := range lines {
		for i, field := range line {
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(field)); i == 0 {
				text.WriteString(field + padding)
			} else {
				text.WriteString("  " + padding + field)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
