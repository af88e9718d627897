package console

import (
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestASnakeIsFoundByItsNameOrRefusedWithAllNames(t *testing.T) {
	long, other := strings.Repeat("x", protocol.MaxNameRunes), strings.Repeat("y", protocol.MaxNameRunes)
	var seats []protocol.Seat
	for i, name := range []string{"ada", "Ada", "ada 2", "小明", "lin", "lin", long, long[2:] + " 2", other, "Max"} {
		seats = append(seats, protocol.Seat{ID: i + 1, Name: name})
	}
	for name, want := range map[string]int{
		"ada": 1, "Ada": 2, "ada 2": 3, "小明": 4, "#6": 6, long: 7, other + " Smith": 9, "max": 10,
		"ADA": 0, "lin": 0, long + " Smith": 0, "eve": 0, "#11": 0,
	} {
		id, err := Console{}.findSnake(seats, name)
		if id != want || want == 0 && !strings.Contains(err.Error(), "小明 (#4)") {
			t.Errorf("%s is snake %d (%v)", name, id, err)
		}
	}
}
