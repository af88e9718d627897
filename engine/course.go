package engine

import "snake.example/snake/engine/internal/course"

// daily is a plain game on an empty board until it is given a day's course.
func daily() Mode {
	m := soloMode("daily", course.Width, course.Height, 150)
	m.Daily, m.Unlisted, m.WaitsForKey, m.MaxPlayers = true, true, true, 1
	m.Settings.Target, m.Settings.TimeLimit = course.Foods, m.ticks(300)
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
