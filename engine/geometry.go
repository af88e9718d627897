package engine

// Point is a cell of the board. (0,0) is the top left and Y grows downward.
type Point struct{ X, Y int }

// Dir is a heading.
type Dir uint8

// The four headings, clockwise.
const (
	Up Dir = iota
	Right
	Down
	Left
)

// Opposite returns the heading that reverses d.
func (d Dir) Opposite() Dir { return d ^ 2 }

// moved returns the point n cells from p, knowing nothing of edges.
func (p Point) moved(d Dir, n int) Point {
	switch d {
	case Up:
		p.Y -= n
	case Right:
		p.X += n
	case Down:
		p.Y += n
	default:
		p.X -= n
	}
	return p
}

func (p Point) colour() int { return (p.X + p.Y) & 1 }

func abs(n int) int { return max(n, -n) }
