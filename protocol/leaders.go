package protocol

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// A Period is how far back a leaders' table looks from the moment of asking.
type Period string

// These roll on with the clock, so they are the same in every time zone.
const (
	PeriodDay  Period = "day"  // 24 hours
	PeriodWeek Period = "week" // 168 hours
	PeriodAll  Period = "all"
)

// MaxLeaders is the most rows that a leaders' table has.
const MaxLeaders = 1000

// LeaderList answers GET /api/v1/leaders?period=&room=&limit=, with the most wins
// first, then the fewest games, then the highest rating. Without a period it
// covers all time, and without a room the whole server. With format=csv the
// answer is its CSV.
type LeaderList struct {
	Leaders []Leader `json:"leaders"`
}

// A Leader is one person, under their latest name.
type Leader struct {
	Name string `json:"name"`
	// Rating is today's, whatever the period. It is 0 for a guest.
	Rating int `json:"rating"`
	Wins   int `json:"wins"`
	Games  int `json:"games"`
	// Place is shared by those whose wins, games and rating are all equal.
	Place int `json:"place,omitempty"`
}

// CSV returns the table with a header.
func (l LeaderList) CSV() []byte {
	rows := [][]string{{"name", "rating", "wins", "games"}}
	for _, p := range l.Leaders {
		rows = append(rows, []string{SpreadsheetText(p.Name), strconv.Itoa(p.Rating), strconv.Itoa(p.Wins), strconv.Itoa(p.Games)})
	}
	var sheet bytes.Buffer
	_ = csv.NewWriter(&sheet).WriteAll(rows) // a buffer takes every write
	return sheet.Bytes()
}

// SpreadsheetText keeps a spreadsheet from taking a field for a formula, also
// where it splits lines at semicolons.
func SpreadsheetText(field string) string {
	var safe strings.Builder
	startsCell := true
	for _, r := range field {
		if startsCell && strings.ContainsRune("=+-@＝＋－＠", r) {
			safe.WriteByte('\'')
		}
		safe.WriteRune(r)
		startsCell = r == ';' || startsCell && (r == ' ' || r == '"')
	}
	return safe.String()
}
