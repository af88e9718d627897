package match

import (
	"cmp"
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
)

// Deal gives a daily mode the course of that day, and reports whether it had another.
func (r *Rules) Deal(day calendar.Day) (changed bool) {
	if !r.Daily || r.Day == day {
		return false
	}
	r.Day, r.Settings = day, r.Settings.WithCourse(int(day))
	return true
}

// OffPace reports a course at another speed than the one of its table.
func (r *Rules) OffPace() bool { return r.Daily && r.Speed != protocol.Normal }

// checkCourse refuses the options under which it would not be the day's course.
func (r *Rules) checkCourse() *protocol.Error {
	switch o := &r.Options; {
	case !r.Daily:
		return nil
	case o.Rounds != nil || o.Mix:
		return clash(protocol.ReasonCourseAlone,
			"The daily course is one run against the clock, so it can't be part of a series. Choose another mode, or no rounds and no mix.")
	case o.Teams != nil:
		return clash(protocol.ReasonCourseAlone, "The daily course is run alone, so it has no teams. Choose another mode, or no teams.")
	case valueOr(o.Bots, 0) > 0:
		return clash(protocol.ReasonCourseAlone, "The daily course is run alone, so it has no bots. Choose another mode, or no bots.")
	case o.Map != "" || o.Width != nil || o.Height != nil || valueOr(o.Wrap, false) || o.Target != nil:
		return clash(protocol.ReasonCourseBoard,
			"Everyone runs the same course, so its walls, size, edges and number of foods can't be changed. Choose another mode, or leave those as they are.")
	}
	return nil
}

// checkCourseSeats is for a new room. One that a host takes to a course keeps its
// number of seats for the game after that.
func (r *Rules) checkCourseSeats() *protocol.Error {
	if r.Daily && valueOr(r.Options.MaxPlayers, 1) > 1 {
		return clash(protocol.ReasonCourseAlone, "The daily course seats one, and others may watch. Choose another mode, or one seat.")
	}
	return nil
}

// toCourse is the end of With for a host who chooses a daily mode. The map, the bots
// and the speed of the game before are not theirs to be refused or unranked for.
func toCourse(change *protocol.Setup, o protocol.Options, maps []engine.Map) (Rules, *protocol.Error) {
	if change.Map == nil {
		o.Map = ""
	}
	if change.Bots == nil {
		o.Bots = nil
	}
	o.BotLevel = ""
	return reresolve(change.Mode, cmp.Or(change.Speed, protocol.Normal), o, maps)
}

// startPath begins to note the way of a course's one snake.
func (m *Match) startPath() {
	if !m.rules.Daily || len(m.racers) == 0 {
		return
	}
	var start protocol.Snake
	m.racers[0].draw(&start)
	m.path = &protocol.Path{Start: start.Body}
}

// extendPath adds the tick just played. It replaces the path, which a State may share.
func (m *Match) extendPath() {
	if m.path == nil || len(m.racers) == 0 || m.racers[0].snake == nil {
		return
	}
	path, snake := *m.path, m.racers[0].snake
	switch {
	case !snake.Alive():
		path.Moves += string(protocol.MoveOut)
	case !m.racers[0].wasAlive:
		path.Moves += string(protocol.MoveBack)
	default:
		path.Moves += string(WireDir(snake.Heading())[:1])
	}
	if snake.Score() > len(path.Meals) {
		path.Meals = append(slices.Clip(path.Meals), m.Tick())
	}
	m.path = &path
}

// Finish returns the way by which that snake has finished a course, or nil.
func (m *Match) Finish(id int) *protocol.Path {
	if m.Millis(id) == 0 {
		return nil
	}
	return m.path
}

func (m *Match) finishTicks(id int) int {
	if m.Finish(id) == nil {
		return 0
	}
	return m.Tick()
}
