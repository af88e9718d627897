package scores

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"snake.example/snake/protocol"
)

// WriteJSON writes {"scores":[…]} with a row on each line. As with the other
// formats, an error is left in out for its Flush to report.
func (l List) WriteJSON(out *bufio.Writer) {
	type ranked struct {
		Rank int `json:"rank"`
		protocol.Score
	}
	_, _ = out.WriteString(`{"scores":[`)
	for i, game := range l.rows {
		var row any = game
		if l.best {
			row = ranked{game.Number, protocol.Score{
				Name: game.Name, Score: game.Score, Mode: game.Mode, Speed: game.Speed, At: game.At, Unit: game.Unit, Millis: game.Millis,
			}}
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		encoded, _ := json.Marshal(row) // it came from JSON
		fmt.Fprintf(out, "\n%s", encoded)
	}
	_, _ = out.WriteString("\n]}\n")
}

// WriteCSV writes a header and the rows, with the same fields as in JSON. New
// columns go last, since spreadsheets find a column by its place.
func (l List) WriteCSV(out *bufio.Writer) {
	sheet := csv.NewWriter(out)
	defer sheet.Flush()
	text := protocol.SpreadsheetText
	if l.best {
		_ = sheet.Write([]string{"rank", "name", "score", "mode", "speed", "at", "unit", "millis"})
	} else {
		_ = sheet.Write([]string{
			"number", "name", "score", "mode", "speed", "at", "won", "ranked", "replay", "place", "merit", "unit", "unranked", "millis", "rating", "rating_change",
			"map", "counts_on_map",
		})
	}
	for _, g := range l.rows {
		row := []string{strconv.Itoa(g.Number), text(g.Name), strconv.Itoa(g.Score), text(g.Mode), text(string(g.Speed)), g.At.UTC().Format(time.RFC3339)}
		if unit := text(cmp.Or(string(g.Unit), "points")); l.best {
			row = append(row, unit, unlessZero(g.Millis))
		} else {
			row = append(row, strconv.FormatBool(g.Won), strconv.FormatBool(g.Ranked), text(g.Replay), unlessZero(g.Place), strconv.Itoa(meritOf(g)), unit,
				text(string(g.Unranked)), unlessZero(g.Millis), ifRated(g, "%d", g.Rating), ifRated(g, "%d", g.RatingChange),
				text(g.Map), strconv.FormatBool(g.CountsOnMap))
		}
		_ = sheet.Write(row)
	}
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// ifRated is empty for a game that did not count for the rating.
func ifRated(g protocol.Game, format string, args ...any) string {
	if g.Rating == 0 && g.RatingChange == 0 {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// meritOf allows for servers and stored games that know only points.
func meritOf(g protocol.Game) int {
	if g.Unit == protocol.UnitPoints {
		return cmp.Or(g.Merit, g.Score)
	}
	return g.Merit
}
