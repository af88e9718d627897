package scores

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rivo/uniseg"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

func named(names ...string) (list List) {
	for i, name := range names {
		list.rows = append(list.rows, protocol.Game{
			Number: len(names) - i, Name: name, Score: i * 111, Mode: []string{"race", "garden"}[i%2], Speed: protocol.Hard,
			At: time.Date(2026, 12, 25, 14, 3, 9, 0, time.Local),
		})
	}
	return list
}

func written(write func(*bufio.Writer)) string {
	var all strings.Builder
	out := bufio.NewWriter(&all)
	write(out)
	out.Flush()
	return all.String()
}

func TestNamesStayTextInCSV(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", "a;=1": "a;'=1", `a;"=1`: `a;"'=1`,
		`say "hi", ada`: `say "hi", ada`, "mary-ann": "mary-ann", "小明🐍": "小明🐍",
	} {
		rows, err := csv.NewReader(strings.NewReader(written(named(name).WriteCSV))).ReadAll()
		if err != nil || len(rows) != 2 || rows[0][1] != "name" || rows[1][1] != want {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

func TestJSONHoldsNamesUnchangedAndNeverANullList(t *testing.T) {
	for _, list := range []List{named(), named("=1+1", `"蛇"`), {best: true, rows: named("ada").rows}} {
		var got protocol.ScoreList
		if err := json.Unmarshal([]byte(written(list.WriteJSON)), &got); err != nil || got.Scores == nil || len(got.Scores) != len(list.rows) {
			t.Fatalf("got %+v, %v", got, err)
		}
		for i, score := range got.Scores {
			if row := list.rows[i]; score.Name != row.Name || score.Score != row.Score || !score.At.Equal(row.At) {
				t.Errorf("got %+v, want %+v", score, row)
			}
		}
	}
}

func TestColumnsLineUpInBothLanguages(t *testing.T) {
	for language, words := range map[text.Language][2]string{"en": {"Time", "3 records"}, "zh": {"时间", "共 3 条记录"}} {
		table := written(func(out *bufio.Writer) { named("ada", "小明", "🐍").WriteTable(out, language) })
		lines := strings.Split(table, "\n")
		heading, _, _ := strings.Cut(lines[0], words[0])
		for _, line := range lines[1:4] {
			if before, _, _ := strings.Cut(line, "2026-12-25 14:03:09"); uniseg.StringWidth(before) != uniseg.StringWidth(heading) || lines[4] != words[1] {
				t.Fatalf("\n%s", table)
			}
		}
	}
}

func TestAGameShowsItsFiguresAndWhyItIsUnranked(t *testing.T) {
	list := named("ada", "bob", "old")
	list.rows[0].Place, list.rows[0].Merit, list.rows[0].Unit, list.rows[0].Ranked = 2, 43, protocol.UnitSeconds, true
	list.rows[0].Rating, list.rows[0].RatingChange = 512, -30
	list.rows[1].Place, list.rows[1].Merit, list.rows[1].Unranked, list.rows[1].Millis = 1, 111, protocol.UnrankedPauses, 48_300
	const want = `No.  Score  Won in  Place     Rating  Mode    Speed  Time                 Unranked          Name
  3   43 s              2  512 (-30)  Race    Hard   2026-12-25 14:03:09                    ada
  2    111  48.3 s      1             Garden  Hard   2026-12-25 14:03:09  paused too often  bob
  1    222                            Race    Hard   2026-12-25 14:03:09  unranked          old
3 records
`
	if got := written(func(out *bufio.Writer) { list.WriteTable(out, text.English) }); got != want {
		t.Errorf("got:\n%s", got)
	}
	sheet := strings.Split(written(list.WriteCSV), "\n")
	for i, end := range []string{
		"number,name,score,mode,speed,at,won,ranked,replay,place,merit,unit,unranked,millis,rating,rating_change,map,counts_on_map",
		",true,,2,43,seconds,,,512,-30,,false", ",1,111,points,pauses,48300,,,,false", ",false,,,222,points,,,,,,false",
	} {
		if !strings.HasSuffix(sheet[i], end) {
			t.Errorf("line %d is %s", i, sheet[i])
		}
	}
	list.best = true
	if sheet, data := written(list.WriteCSV), written(list.WriteJSON); !strings.Contains(sheet, ",points,48300\n") || !strings.Contains(data, `"millis":48300}`) {
		t.Errorf("the best list lacks the time:\n%s%s", sheet, data)
	}
}

// pagedServer lists 1,200 games, and is too busy for the first try of page two.
func pagedServer(t *testing.T) client.Server {
	refused := false
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		after, _ := strconv.Atoi(r.FormValue("after"))
		var history protocol.History
		switch {
		case strings.HasSuffix(r.URL.Path, "info"):
			fmt.Fprint(w, `{"protocol":"snake.v1","modes":[{"name":"race"},{"name":"pond"}]}`)
			return
		case after > 0 && !refused:
			refused = true
			http.Error(w, `{"code":"too_many_requests"}`, http.StatusTooManyRequests)
			return
		case after+pageSize < 1200:
			history.Next = strconv.Itoa(after + pageSize)
		}
		for i := after; i < min(after+pageSize, 1200); i++ {
			history.Games = append(history.Games, protocol.Game{Number: 1200 - i, Mode: []string{"race", "pond"}[i%2]})
		}
		_ = json.NewEncoder(w).Encode(history)
	}))
	t.Cleanup(site.Close)
	return client.Server{Dial: func(context.Context) (net.Conn, error) { return net.Dial("tcp", site.Listener.Addr().String()) }}
}

func TestFetchesEveryPageAndWaitsWhenToldTo(t *testing.T) {
	server := pagedServer(t)
	for query, want := range map[Query][2]int{{}: {1200, 1}, {Mode: "race"}: {600, 2}, {Limit: 501}: {501, 700}} {
		list, err := Fetch(t.Context(), server, query)
		if err != nil || len(list.rows) != want[0] || list.rows[want[0]-1].Number != want[1] {
			t.Errorf("%+v: %d rows, %v", query, len(list.rows), err)
		}
	}
	if _, err := Fetch(t.Context(), server, Query{Mode: "pnod"}); err == nil || !strings.Contains(err.Error(), "race, pond") {
		t.Errorf("got %v", err)
	}
}
