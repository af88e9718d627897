package scores

import (
	"bufio"
	"regexp"
	"strings"
	"testing"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

func TestAGameNamesItsMapAndWhetherItCountsThere(t *testing.T) {
	list := named("ada", "bob")
	list.rows[0].Map, list.rows[0].Unranked, list.rows[0].CountsOnMap = "rooms", protocol.UnrankedOptions, true
	list.rows[1].Map, list.rows[1].Unranked = "ring", protocol.UnrankedOptions
	table := written(func(out *bufio.Writer) { list.WriteTable(out, text.English) })
	if !regexp.MustCompile(`Map .*\n.*Rooms .*counts for the best on this map .*\n.*Ring .*changed options`).MatchString(table) {
		t.Errorf("got:\n%s", table)
	}
	if sheet := written(list.WriteCSV); !strings.Contains(sheet, ",rooms,true\n") {
		t.Errorf("got:\n%s", sheet)
	}
}
