package palette

import "math"

// A Part is what a shape has at one place.
type Part uint8

// The parts of a shape.
const (
	Outside Part = iota
	Filled       // in its colour
	Marked       // a dark detail on it
	Leafy
)

// An Outline gives a shape's parts, in a square from -1 to 1 whose y grows downward.
type Outline func(x, y float64) Part

// OutlineOf returns the outline of a bonus's shape, or nil for any other shape.
func OutlineOf(shape string) Outline {
	switch shape {
	case "prize":
		return prize
	case "shield":
		return shield
	case "ghost":
		return ghost
	}
	return nil
}

func part(inside, marked bool) Part {
	switch {
	case !inside:
		return Outside
	case marked:
		return Marked
	}
	return Filled
}

// prize is a large fruit that sparkles.
func prize(x, y float64) Part {
	if math.Hypot((x-0.28)/2, y+0.8) < 0.2 {
		return Leafy
	}
	y -= 0.16
	return part(math.Hypot(x, y) < 0.85, math.Sqrt(math.Abs(x))+math.Sqrt(math.Abs(y)) < 0.8)
}

func shield(x, y float64) Part {
	x, low := math.Abs(x), max(y+0.1, 0)
	return part(y > -0.95 && x < 0.88-0.72*low*low, x < 0.17 && y > -0.62 && y < 0.5 || x < 0.52 && math.Abs(y+0.2) < 0.17)
}

func ghost(x, y float64) Part {
	hem := 0.78 + 0.25*math.Cos(3*math.Pi*x)
	return part(math.Hypot(x, min(y+0.1, 0)) < 0.88 && y < hem, math.Hypot(math.Abs(x)-0.38, (y+0.15)*0.8) < 0.22)
}
