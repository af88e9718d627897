package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/roster"
)

// followDay keeps a daily mode in step with the date. A run that has begun keeps its
// course, and so does a save.
func (c *Core) followDay(now time.Time) {
	l := &c.lineup
	if !l.rules.Daily || c.ended {
		return
	}
	switch r := &l.round; {
	case c.awaitsCourse():
		if l.rules.Deal(calendar.DayOf(now)) {
			l.redeal(c.env, now)
		}
	case r.running() && r.Unranked == "" && r.late(l.rules.Day, now):
		r.unrank(protocol.UnrankedLate)
		l.changed = true
	}
}

// awaitsCourse reports whether the room shows a course that nobody has begun.
func (c *Core) awaitsCourse() bool {
	r := &c.lineup.round
	return c.lineup.rules.Daily && (c.phases.current == lobby || c.phases.current == waiting && r.tick() == 0 && r.Attempt == "")
}

// redeal shows a lobby's new course, or replaces a round that waits for its first key.
func (l *lineup) redeal(env Env, now time.Time) {
	if l.changed = true; l.round.match == nil {
		return
	}
	for _, s := range l.roster.Seats() {
		s.Ready = l.round.plays(s)
	}
	l.startRound(env.Rand, now)
}

// late reports whether a run can no longer count for the day of its course.
func (r *round) late(day calendar.Day, now time.Time) bool {
	closes := day.End()
	if r.tick() > 0 {
		closes = closes.Add(calendar.Grace)
	}
	return !now.Before(closes)
}

// improvesDay keeps a ranked run if it is its person's best of the day, and reports
// whether that is known to be so.
func improvesDay(s *roster.Seat, day calendar.Day, ticks int) bool {
	known := s.Profile.Stored || s.Who.Player == "" && s.Profile.DayBest.Day == day
	return s.Profile.ImproveDay(roster.DayBest{Day: day, Ticks: ticks}) && known
}
