package engine

import (
	"slices"
	"strings"
	"testing"
)

// A picture draws a board with one word to a cell. A, B, C and D are the heads
// of snakes 1 to 4, and each segment behind a head is an arrow that points to
// the one before it. Then there are * for food, # for a wall, x for a trap,
// ~ for a hazard and a dot for nothing.
type picture string

func (p picture) rows() (rows [][]string) {
	for line := range strings.Lines(strings.TrimSpace(string(p))) {
		rows = append(rows, strings.Fields(line))
	}
	return rows
}

func (p picture) String() string {
	var text strings.Builder
	for _, row := range p.rows() {
		text.WriteString("\n" + strings.Join(row, " "))
	}
	return text.String()
}

// read returns s with the picture's board, and what lies on it. A snake heads
// away from its neck, or right if it has none.
func (p picture) read(s Settings) (Settings, Position) {
	rows := p.rows()
	s.Width, s.Height, s.StartLength = len(rows[0]), len(rows), max(s.StartLength, 1)
	b := newBoard(&s)
	var position Position
	for i := range b.cells {
		switch at := b.point(i); rows[at.Y][at.X] {
		case "#":
			s.Walls = append(s.Walls, at)
		case "*":
			position.Food = append(position.Food, Food{At: at, Size: 1})
		case "x":
			position.Traps = append(position.Traps, at)
		case "~":
			position.Hazards = append(position.Hazards, at)
		case "A", "B", "C", "D":
			position.Snakes = append(position.Snakes, trace(&b, rows, at))
		}
	}
	slices.SortFunc(position.Snakes, func(a, b Placed) int { return a.ID - b.ID })
	return s, position
}

func trace(b *board, rows [][]string, head Point) Placed {
	snake := Placed{ID: int(rows[head.Y][head.X][0]-'A') + 1, Body: []Point{head}, Heading: Right}
	for i := 0; i < len(snake.Body); i++ {
		for d := Up; d <= Left; d++ {
			if p := b.next(snake.Body[i], d.Opposite()); b.contains(p) && rows[p.Y][p.X] == startMarks[d:d+1] {
				if snake.Body = append(snake.Body, p); i == 0 {
					snake.Heading = d
				}
			}
		}
	}
	return snake
}

func (p picture) game(t testing.TB, s Settings, seed uint64) *Game {
	t.Helper()
	s, position := p.read(s)
	return arranged(t, s, seed, position)
}

func draw(g *Game) picture {
	b := &g.board
	words := slices.Repeat([]string{"."}, len(b.cells))
	put := func(word string, cells ...Point) {
		for _, p := range cells {
			words[b.index(p)] = word
		}
	}
	put("~", g.Hazards()...)
	put("#", g.Walls()...)
	put("x", g.Traps()...)
	for _, f := range g.Food() {
		put("*", slices.Collect(f.cells)...)
	}
	for _, s := range g.Snakes() {
		for i := s.Len() - 1; i > 0; i-- {
			for d := Up; d <= Left; d++ {
				if b.next(s.At(i), d) == s.At(i-1) {
					put(startMarks[d:d+1], s.At(i))
				}
			}
		}
		if s.Alive() {
			put(letter(s.ID()), s.At(0))
		}
	}
	var text strings.Builder
	for row := range slices.Chunk(words, b.width) {
		text.WriteString(strings.Join(row, " ") + "\n")
	}
	return picture(text.String())
}

func letter(id int) string { return string(rune('A' + id - 1)) }

func expectPicture(t testing.TB, g *Game, want picture) {
	t.Helper()
	if got := draw(g); got.String() != want.String() {
		t.Fatalf("the board is%v\nand should be%v", got, want)
	}
}
