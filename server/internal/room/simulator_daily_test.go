package room

import (
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/coursetest"
	"snake.example/snake/server/internal/match"
)

func simModes() []engine.Mode {
	daily, _ := engine.ModeNamed("daily")
	return append(engine.Modes(), daily)
}

// passMidnight stalls the server until about the end of the day, or of its grace.
func (s *sim) passMidnight(*simPerson) {
	s.now = calendar.DayOf(s.now.Add(time.Second)).End().Add(simPick(s, -time.Second, 0, calendar.Grace, calendar.Grace))
	for _, r := range s.rooms {
		r.core.Wake(s.now)
	}
}

// nearMidnight is for the start of a seed, so that some runs cross it by themselves.
func (s *sim) nearMidnight() {
	s.now = calendar.DayOf(s.now).End().Add(-time.Duration(s.random.IntN(40)) * time.Second)
}

func (p *simPerson) onCourse() bool {
	return p.connected() && p.link.member.seat != nil && p.link.room.core.lineup.rules.Daily &&
		p.link.room.core.lineup.round.plays(p.link.member.seat)
}

// runCourse takes the snake to just before its last food, behind the room's back.
func (s *sim) runCourse(p *simPerson) {
	c, bot, f := p.link.room.core, coursetest.Bot{}, &protocol.Frame{}
	m := c.lineup.round.match
	if c.phases.current != playing {
		return
	}
	m.SetDriver(p.link.seat, match.Player)
	for c.picture(f, s.now); ; m.Draw(f) {
		move := bot.Move(f)
		m.Turn(p.link.seat, move, 0)
		if next := m.Game().Clone(); simEnds(next, p.link.seat, move) {
			break
		}
		m.Step()
	}
	c.lineup.changed, c.publisher.urgent = true, true
	c.Wake(s.now)
}

func simEnds(game *engine.Game, id int, move protocol.Dir) bool {
	dir, _ := match.EngineDir(move)
	game.Steer(id, dir)
	game.Step()
	return game.Over()
}

// checkCourse holds a frame's walls and food against its day, and its day against the clock.
func (r *simRoom) checkCourse(truth *protocol.Frame) {
	s, round := r.sim, &r.core.lineup.round
	if (truth.Day != "") != truth.Goal.Course {
		s.failf("a round of %s has the day %q", truth.Mode, truth.Day)
	} else if truth.Day == "" {
		return
	}
	day, _ := calendar.Parse(truth.Day)
	course, known := s.courses[day]
	if !known {
		course = engine.Settings{}.WithCourse(int(day))
		s.courses[day] = course
	}
	if !slices.EqualFunc(truth.Walls, course.Walls, func(c protocol.Cell, p engine.Point) bool { return c == protocol.Cell(p) }) {
		s.failf("the walls are not those of %s", day)
	}
	for _, snake := range truth.Snakes {
		if snake.Alive && snake.Score < truth.Target && (len(truth.Food) != 1 || (engine.Point{X: truth.Food[0].X, Y: truth.Food[0].Y}) != course.Course[snake.Score]) {
			s.failf("food %d of %s is %v", snake.Score, day, truth.Food)
		}
	}
	if day == calendar.DayOf(s.now) {
		return
	}
	if s.counts["courses of an earlier day"]++; truth.Phase == protocol.PhaseLobby || truth.Phase == protocol.PhaseWaiting && round.tick() == 0 && round.Attempt == "" {
		s.failf("the course of %s is still dealt at %s", day, s.now.UTC())
	}
}

// checkRun holds that no result enters a table that has closed, and that a finish has its whole path.
func (s *sim) checkRun(result Result) {
	if result.Day == 0 {
		return
	}
	if result.Ranked && !result.At.Before(result.Day.End().Add(calendar.Grace)) {
		s.failf("a run of %s ranks at %s", result.Day, result.At.UTC())
	}
	if result.Unranked == protocol.UnrankedLate {
		s.counts["late runs"]++
	}
	for _, e := range result.Entries {
		if e.Won != (e.Finish != nil) || e.Won && (len(e.Finish.Meals) != e.Score || e.Millis%len(e.Finish.Moves) != 0) || e.Rating != nil {
			s.failf("a run has the entry %+v, with the path %+v", e, e.Finish)
		} else if e.Won {
			s.counts["courses finished"]++
		}
	}
}
