package bot

import "snake.example/snake/engine"

// ahead returns the neighbor of p, which is off the board past a solid edge.
func ahead(rules *engine.Settings, p engine.Point, d engine.Dir) engine.Point {
	switch d {
	case engine.Up:
		p.Y--
	case engine.Right:
		p.X++
	case engine.Down:
		p.Y++
	case engine.Left:
		p.X--
	}
	return wrapped(rules, p)
}

func wrapped(rules *engine.Settings, p engine.Point) engine.Point {
	if !rules.Wrap {
		return p
	}
	return engine.Point{X: (p.X + rules.Width) % rules.Width, Y: (p.Y + rules.Height) % rules.Height}
}

func onBoard(rules *engine.Settings, p engine.Point) bool {
	return p.X >= 0 && p.X < rules.Width && p.Y >= 0 && p.Y < rules.Height
}

// distance counts the moves from a to b on an empty board.
func distance(rules *engine.Settings, a, b engine.Point) int {
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	if rules.Wrap {
		dx, dy = min(dx, rules.Width-dx), min(dy, rules.Height-dy)
	}
	return dx + dy
}

// straightFirst lists the headings so that, among equals, a snake goes straight.
func straightFirst(heading engine.Dir) [4]engine.Dir {
	return [4]engine.Dir{heading, (heading + 1) % 4, (heading + 3) % 4, heading.Opposite()}
}

// scramble mixes the bits of x, as the SplitMix64 generator does.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
