package scores

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// WriteLeaders writes a leaders' table as aligned columns for people.
func WriteLeaders(out *bufio.Writer, leaders []protocol.Leader, language text.Language) {
	if len(leaders) == 0 {
		fmt.Fprintln(out, language.Say("leaders.none"))
		return
	}
	columns := make([]column, 5)
	add := func(cells ...string) {
		for i, cell := range cells {
			columns[i].numeric = true
			columns[i].add(cell)
		}
	}
	add(language.Say("scores.rank"), language.Say("leaders.wins"), language.Say("leaders.games"), language.Say("result.rating"), language.Say("common.name"))
	for i, l := range leaders {
		add(strconv.Itoa(cmp.Or(l.Place, i+1)), strconv.Itoa(l.Wins), strconv.Itoa(l.Games), cmp.Or(unlessZero(l.Rating), "-"), l.Name)
	}
	writeColumns(out, columns)
}
