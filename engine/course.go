package engine

import "snake.example/snake/engine/internal/course"

// maxCourse keeps a snake that returns coiled on one cell within what a Cell can count.
const maxCourse = 256

// daily is a plain game on an empty board until it is given a day's course.
func daily() Mode {
	m := soloMode("daily", course.Width, course.Height, 150)
	m.Daily, m.Unlisted, m.WaitsForKey, m.MaxPlayers = true, true, true, 1
	m.Settings.Target, m.Settings.TimeLimit = course.Foods, m.ticks(300)
	// A snake returns coiled, so the wait also covers all that going round its body costs a good run.
	m.Settings.ReturnAfter, m.Settings.EntryBlink = 22, m.ticks(2)
	return m
}

// WithCourse returns s with the board, the start and the food of a day's course, where
// day counts from 1 January 1970 in UTC. A day has the same course in every version.
func (s Settings) WithCourse(day int) Settings {
	points := func(cells []course.Cell) (points []Point) {
		for _, c := range cells {
			points = append(points, Point(c))
		}
		return points
	}
	c := course.Of(day)
	s.Width, s.Height, s.Walls = course.Width, course.Height, points(c.Walls)
	s.Starts = []Start{{Point(c.Start), Dir(c.Heading)}}
	s.Course, s.Target = points(c.Food), len(c.Food)
	return s
}

func (g *Game) onCourse() bool { return len(g.rules.Course) > 0 }

// serveCourse puts the next food on its cell, whatever lies there. The score says
// which one that is.
func (g *Game) serveCourse() {
	if _, eaten, _ := g.standing(); len(g.food) == 0 && eaten < len(g.rules.Course) {
		g.addFood(Food{At: g.rules.Course[eaten], Size: 1})
	}
}

// foodCovered reports whether a head has run into a body that lies on a course's food.
// That is a crash and no meal, or it could be the finish.
func (g *Game) foodCovered(p Point) bool { return g.onCourse() && g.board.at(p).Segments() > 1 }

// returnsToStart reports whether a snake that has crashed comes back where it began.
func (g *Game) returnsToStart() bool { return g.onCourse() && len(g.rules.Starts) > 0 }

// shortcut counts the moves by which the start is nearer to the food than s was when
// it crashed. It waits that much longer, so that a crash is never a way to travel.
func (g *Game) shortcut(s *Snake) int {
	if !g.returnsToStart() || len(g.food) == 0 {
		return 0
	}
	b := &g.board
	way := b.waysFrom(g.food[0].At)
	return max(way[b.index(s.from)]-way[b.index(g.rules.Starts[0].At)], 0)
}

// regrow gives a snake that returns to a course the length that it had, coiled on its tail.
func (g *Game) regrow(s *Snake) {
	for range min(s.score, len(g.rules.Course)) {
		g.extend(s, s.body.tail())
	}
}
