package protocol

import (
	"bytes"
	"errors"
	"strconv"
)

// A Cell is a place on the board, [x,y] in JSON. (0,0) is the top-left cell.
type Cell struct {
	X, Y int
}

// MarshalJSON writes [x,y].
func (c Cell) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, len("[255,255]")), '[')
	text = append(strconv.AppendInt(text, int64(c.X), 10), ',')
	return append(strconv.AppendInt(text, int64(c.Y), 10), ']'), nil
}

// UnmarshalJSON reads [x,y].
func (c *Cell) UnmarshalJSON(text []byte) error {
	inner, opened := bytes.CutPrefix(text, []byte("["))
	first, second, _ := bytes.Cut(bytes.TrimSuffix(inner, []byte("]")), []byte(","))
	x, errX := strconv.Atoi(string(bytes.TrimSpace(first)))
	y, errY := strconv.Atoi(string(bytes.TrimSpace(second)))
	if !opened || errX != nil || errY != nil {
		return errors.New("a cell must be two whole numbers, [x,y]")
	}
	*c = Cell{x, y}
	return nil
}

// A Dir is a heading.
type Dir string

// Up is toward smaller y.
const (
	Up    Dir = "up"
	Right Dir = "right"
	Down  Dir = "down"
	Left  Dir = "left"
)

// clockwise returns the headings in the order that steps number them.
func clockwise() [4]Dir { return [4]Dir{Up, Right, Down, Left} }

// number returns d's place in clockwise, or -1.
func (d Dir) number() int {
	switch d {
	case Up:
		return 0
	case Right:
		return 1
	case Down:
		return 2
	case Left:
		return 3
	}
	return -1
}

// Valid reports whether d is one of the four headings.
func (d Dir) Valid() bool { return d.number() >= 0 }

// Opposite returns the reverse of a valid heading.
func (d Dir) Opposite() Dir { return clockwise()[(d.number()+2)%4] }

// Neighbor returns the cell next to c in direction d: through the edge where
// the board wraps, and off the board where it does not.
func (f *Frame) Neighbor(c Cell, d Dir) Cell {
	switch d {
	case Up:
		c.Y--
	case Right:
		c.X++
	case Down:
		c.Y++
	case Left:
		c.X--
	}
	if f.Wrap && !f.Contains(c) {
		c = Cell{(c.X + f.Width) % f.Width, (c.Y + f.Height) % f.Height}
	}
	return c
}

// Contains reports whether c is on the board.
func (f *Frame) Contains(c Cell) bool {
	return c.X >= 0 && c.X < f.Width && c.Y >= 0 && c.Y < f.Height
}
