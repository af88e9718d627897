package scores

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/snake-client/internal/phrase"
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
			row = ranked{game.Number, protocol.Score{Name: game.Name, Score: game.Score, Mode: game.Mode, Speed: game.Speed, At: game.At}}
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		text, _ := json.Marshal(row) // it came from JSON
		fmt.Fprintf(out, "\n%s", text)
	}
	_, _ = out.WriteString("\n]}\n")
}

// WriteCSV writes a header and the rows, with the same fields as in JSON.
func (l List) WriteCSV(out *bufio.Writer) {
	header := []string{"number", "name", "score", "mode", "speed", "at", "won", "ranked", "replay"}
	if l.best {
		header = []string{"rank", "name", "score", "mode", "speed", "at"}
	}
	sheet := csv.NewWriter(out)
	defer sheet.Flush()
	_ = sheet.Write(header)
	for _, g := range l.rows {
		row := []string{
			strconv.Itoa(g.Number), AsText(g.Name), strconv.Itoa(g.Score), AsText(g.Mode), AsText(string(g.Speed)),
			g.At.UTC().Format(time.RFC3339), strconv.FormatBool(g.Won), strconv.FormatBool(g.Ranked), AsText(g.Replay),
		}
		_ = sheet.Write(row[:len(header)])
	}
}

// AsText keeps a spreadsheet from taking a field for a formula, also where it
// splits lines at semicolons.
func AsText(field string) string {
	var text strings.Builder
	startsCell := true
	for _, r := range field {
		if startsCell && strings.ContainsRune("=+-@＝＋－＠", r) {
			text.WriteByte('\'')
		}
		text.WriteRune(r)
		startsCell = r == ';' || startsCell && (r == ' ' || r == '"')
	}
	return text.String()
}

// WriteTable writes aligned columns for people, in local time.
func (l List) WriteTable(out *bufio.Writer, language tui.Language) {
	say := func(english, chinese string, args ...any) string {
		return phrase.New(english, chinese, args...).In(string(language))
	}
	if len(l.rows) == 0 {
		fmt.Fprintln(out, say("No scores yet. Finish a game, and it will be here.", "还没有成绩。玩完一局，就会记在这里。"))
		return
	}
	header := []string{say("No.", "序号"), say("Score", "得分"), say("Mode", "模式"), say("Speed", "速度"), say("Time", "时间"), say("Name", "名字")}
	if l.best {
		header[0] = say("Rank", "名次")
	}
	table := [][]string{header}
	for _, g := range l.rows {
		table = append(table, []string{
			strconv.Itoa(g.Number), strconv.Itoa(g.Score), language.Mode(g.Mode), language.Speed(g.Speed), g.At.Local().Format(time.DateTime), g.Name,
		})
	}
	writeColumns(out, table)
	if len(l.rows) == 1 {
		fmt.Fprintln(out, say("1 record", "共 1 条记录"))
	} else {
		fmt.Fprintln(out, say("%d records", "共 %d 条记录", len(l.rows)))
	}
}

// writeColumns leaves the last column unpadded: terminals disagree on the width
// of some names, so those come last.
func writeColumns(out *bufio.Writer, table [][]string) {
	const numberColumns = 2
	last := len(table[0]) - 1
	widths := make([]int, last)
	for _, row := range table {
		for i := range widths {
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for _, row := range table {
		for i, width := range widths {
			padding := strings.Repeat(" ", width-uniseg.StringWidth(row[i]))
			if i < numberColumns {
				fmt.Fprint(out, padding, row[i], "  ")
			} else {
				fmt.Fprint(out, row[i], padding, "  ")
			}
		}
		fmt.Fprintln(out, row[last])
	}
}
