package tournament

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// WriteCSV writes a row for each bot, best first.
func (t *Table) WriteCSV(w io.Writer) error {
	records := [][]string{{
		"name", "games", "wins", "draws", "win_rate", "win_rate_low", "win_rate_high", "mean_score", "timeouts", "crashes", "bad_answers",
		"rating", "rating_margin", "mean_place", "mean_survival", "failure",
	}}
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', 4, 64) }
	for _, s := range t.ranked() {
		low, high := s.interval()
		var rating, margin string
		if s.rated() {
			rating, margin = decimal(s.Rating), decimal(s.Margin)
		}
		records = append(records, []string{
			asText(s.Name), strconv.Itoa(s.Games), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws),
			decimal(s.perGame(s.Wins)), decimal(low), decimal(high), decimal(s.perGame(s.Score)),
			strconv.Itoa(s.Timeouts), strconv.Itoa(s.Crashes), strconv.Itoa(s.BadAnswers),
			rating, margin, decimal(s.MeanPlace), decimal(s.MeanSurvival), asText(s.Failure),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// WriteGamesCSV writes a row for each bot in each game of Played.
func (t *Table) WriteGamesCSV(w io.Writer) error {
	out := csv.NewWriter(w) // it keeps its first error
	_ = out.Write([]string{"game", "ticks", "seat", "name", "place", "score", "survived", "death", "by", "timeouts", "crashes", "bad_answers"})
	for _, game := range t.Played {
		for seat, r := range game.Results {
			by := ""
			if r.By != 0 {
				by = t.Rows[game.Results[r.By-1].Entrant].Name
			}
			_ = out.Write([]string{
				strconv.Itoa(game.Number), strconv.Itoa(game.Ticks), strconv.Itoa(seat + 1), asText(t.Rows[r.Entrant].Name),
				strconv.Itoa(r.Place), strconv.Itoa(r.Score), strconv.Itoa(r.Survived), asText(string(r.Death)), asText(by),
				strconv.Itoa(r.Timeouts), strconv.Itoa(r.Crashes), strconv.Itoa(r.BadAnswers),
			})
		}
	}
	out.Flush()
	return out.Error()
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
