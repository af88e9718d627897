// Package inisave converts between a traps game and the save of the Windows
// console game that it is modelled on: snake.ini, food.ini and trap.ini in one
// folder. Its complaints are text.Phrases that name the file and the line.
package inisave

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// Mode is the only mode that the format can hold.
const Mode = "traps"

const (
	snakeFile, foodFile, trapFile = "snake.ini", "food.ini", "trap.ini"

	width, height = 59, 19
	maxScore      = 1_000_000
)

// decode builds the game that three parsed files describe.
func decode(snakeINI, foodINI, trapINI *iniFile) (*protocol.Frame, error) {
	game := &protocol.Frame{Status: protocol.Status{Mode: Mode, Width: width, Height: height}}
	game.Snakes = []protocol.Snake{decodeSnake(snakeINI, game)}

	game.Speed = decodeSpeed(snakeINI)

	food := foodINI.section("Food")
	game.Food = []protocol.Food{{X: food.get("X").coordinate(width), Y: food.get("Y").coordinate(height), Size: 1}}

	traps := trapINI.section("Traps")
	for _, trap := range traps.list("Trap", traps.get("Count"), 0) {
		game.Traps = append(game.Traps, trap.cell())
	}
	if err := cmp.Or(snakeINI.problem, foodINI.problem, trapINI.problem); err != nil {
		return nil, err
	}
	return game, nil
}

// decodeSpeed reads a key that the console game neither writes nor minds.
func decodeSpeed(f *iniFile) protocol.Speed {
	named := f.section("Snake").entries["speed"]
	speed := protocol.Speed(strings.ToLower(named.value))
	if !slices.Contains([]protocol.Speed{"", protocol.Easy, protocol.Normal, protocol.Hard, protocol.Rising}, speed) {
		f.complain(named.line, text.NewPhrase("ini.bad_speed", "value", strconv.Quote(excerpt(named.value))))
	}
	return speed
}

func decodeSnake(f *iniFile, board *protocol.Frame) protocol.Snake {
	header := f.section("Snake")
	snake := protocol.Snake{Seat: protocol.Seat{ID: 1}, Alive: true, Health: 100, Score: header.get("Score").number(0, maxScore)}
	x, y := header.get("X"), header.get("Y")
	snake.Dir = direction(board, protocol.Cell{}, protocol.Cell{X: x.number(-1, 1), Y: y.number(-1, 1)})
	if snake.Dir == "" {
		f.complain(x.line, text.NewPhrase("ini.bad_heading"))
	}
	parts := f.section("Body").list("Part", header.get("Size"), 1)
	for i, part := range parts {
		cell := part.cell()
		// A snake that has just eaten repeats its last cell.
		doubledTail := i > 0 && cell == snake.Body[i-1] && cell == parts[len(parts)-1].cell()
		switch under := slices.Index(snake.Body, cell); {
		case i == 0 || doubledTail:
		case under >= 0:
			f.complain(part.line, text.NewPhrase("ini.same_cell", "key", part.key, "other", parts[under].key))
		case direction(board, snake.Body[i-1], cell) == "":
			f.complain(part.line, text.NewPhrase("ini.gap", "key", part.key, "other", parts[i-1].key))
		case i == 1 && direction(board, snake.Body[0], cell) == snake.Dir:
			f.complain(x.line, text.NewPhrase("ini.heading_back"))
		}
		snake.Body = append(snake.Body, cell)
	}
	return snake
}

// direction returns the way from one cell to the next, or "" unless they touch.
func direction(board *protocol.Frame, from, to protocol.Cell) protocol.Dir {
	for _, dir := range []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left} {
		if board.Neighbor(from, dir) == to {
			return dir
		}
	}
	return ""
}

// list returns the entries prefix0, prefix1 and so on, which must be as many
// as count says.
func (s *section) list(prefix string, count entry, least int) []entry {
	listed := slices.DeleteFunc(slices.Collect(maps.Keys(s.entries)), func(key string) bool {
		number, prefixed := strings.CutPrefix(key, strings.ToLower(prefix))
		_, err := strconv.Atoi(number)
		return !prefixed || err != nil
	})
	// The doubled tail can make a snake one longer than the board.
	want := count.number(least, width*height+1)
	var entries []entry
	for i := range min(want, len(listed)) {
		entries = append(entries, s.get(prefix+strconv.Itoa(i)))
	}
	if want != len(listed) {
		s.file.complain(count.line, text.NewPhrase("ini.wrong_count", "key", count.key, "value", want, "section", s.name, "listed", len(listed)))
	}
	return entries
}

func (e entry) cell() protocol.Cell {
	x, y, _ := strings.Cut(e.value, ",")
	if _, err := strconv.Atoi(strings.TrimSpace(y)); err != nil {
		e.file.complain(e.line, text.NewPhrase("ini.bad_cell", "key", e.key, "value", strconv.Quote(excerpt(e.value))))
	}
	return protocol.Cell{
		X: entry{e.file, e.key + " x", strings.TrimSpace(x), e.line}.coordinate(width),
		Y: entry{e.file, e.key + " y", strings.TrimSpace(y), e.line}.coordinate(height),
	}
}

// coordinate converts from the files' counting, which starts at 1.
func (e entry) coordinate(side int) int {
	if n, err := strconv.Atoi(e.value); err == nil && (n < 1 || n > side) {
		e.file.complain(e.line, text.NewPhrase("ini.off_board", "key", e.key, "value", n, "side", side))
	}
	return e.number(1, side) - 1
}

// encode returns each file's text by its name.
func encode(game *protocol.Frame) (map[string]string, error) {
	living := slices.DeleteFunc(slices.Clone(game.Snakes), func(s protocol.Snake) bool { return !s.Alive })
	if game.Width != width || game.Height != height || game.Wrap || len(game.Walls) > 0 || len(living) != 1 || len(game.Food) != 1 {
		return nil, text.NewPhrase("ini.cannot_hold", "width", width, "height", height)
	}
	snake, food := living[0], game.Food[0]
	heading := game.Neighbor(protocol.Cell{}, snake.Dir)
	var speed string
	if cmp.Or(game.Speed, protocol.Normal) != protocol.Normal {
		speed = "Speed=" + string(game.Speed) + "\r\n"
	}
	return map[string]string{
		snakeFile: fmt.Sprintf("[Snake]\r\nSize=%d\r\nScore=%d\r\nX=%d\r\nY=%d\r\n%s[Body]\r\n%s",
			len(snake.Body), snake.Score, heading.X, heading.Y, speed, encodeCells("Part", snake.Body)),
		foodFile: fmt.Sprintf("[Food]\r\nX=%d\r\nY=%d\r\n", food.X+1, food.Y+1),
		trapFile: fmt.Sprintf("[Traps]\r\nCount=%d\r\n%s", len(game.Traps), encodeCells("Trap", game.Traps)),
	}, nil
}

func encodeCells(prefix string, cells []protocol.Cell) string {
	var lines strings.Builder
	for i, cell := range cells {
		fmt.Fprintf(&lines, "%s%d=%d,%d\r\n", prefix, i, cell.X+1, cell.Y+1)
	}
	return lines.String()
}
