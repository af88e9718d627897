package room

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
)

func (s *sim) check() {
	for _, r := range s.rooms {
		s.checkRoom(r)
	}
	s.rooms = slices.DeleteFunc(s.rooms, func(r *simRoom) bool { return r.core.Ended() })
}

func (s *sim) checkRoom(r *simRoom) {
	s.counts["checks"]++
	r.checkClaims()
	if !r.core.Ended() {
		truth := &protocol.Frame{}
		r.core.picture(truth, s.now)
		truth.StorageDown = r.core.publisher.feed.Frame().StorageDown // the room looks when it wakes
		r.checkOwners(truth)
		r.checkPictures(truth)
		r.checkPlaces(truth)
		r.checkResult(truth)
		r.checkTeams(truth)
		r.checkSeries(truth)
		r.checkLine()
		r.checkCourse(truth)
		r.checkPace(truth)
	}
}

// checkClaims finds seats that were taken away too soon.
func (r *simRoom) checkClaims() {
	s, c := r.sim, r.core
	for id, claim := range r.claims {
		switch seat := c.lineup.roster.Seats().WithID(id); {
		case seat == nil && (claim.expired(s.now) || claim.link == nil && claim.unused):
			r.release(id)
			s.counts["seats expired"]++
		case seat == nil || c.Ended():
			s.failf("seat %d is gone, though its player has a right to it", id)
		case claim.expired(s.now):
			s.failf("seat %d is held for too long", id)
		default:
			claim.unused = !seat.Active
			claim.owed = !r.saved && c.lineup.rules.Endless && c.lineup.round.running() && (claim.owed || c.lineup.round.match.Merit(id) > 0)
		}
	}
}

// release forgets a seat that is given up for good.
func (r *simRoom) release(id int) {
	_, handed := r.handed[simOutcome{r.round(), id}]
	_, finished := r.handed[simOutcome{round: r.round()}]
	if claim := r.claims[id]; claim != nil && claim.owed && !r.saved && !handed && !finished {
		r.sim.failf("seat %d left the arena, and its score has no result", id)
	}
	delete(r.claims, id)
}

func (r *simRoom) checkOwners(truth *protocol.Frame) {
	s := r.sim
	if round := &r.core.lineup.round; round.running() {
		for _, id := range round.match.Seated() {
			if truth.Snake(id) == nil {
				s.failf("snake %d has no owner", id)
			}
		}
	}
	present := 0
	for _, claim := range r.claims {
		if claim.link != nil {
			present++
		}
	}
	if people := r.core.lineup.roster; people.People() != len(r.claims) || people.Present() != present {
		s.failf("the roster counts %d people and %d present, of %d and %d", people.People(), people.Present(), len(r.claims), present)
	}
	if len(truth.Snakes) > truth.MaxPlayers {
		s.failf("%d snakes in a room for %d", len(truth.Snakes), truth.MaxPlayers)
	}
	for i, snake := range truth.Snakes {
		claim := r.claims[snake.ID]
		if builtIn := snake.Bot && !snake.Program; builtIn == (claim != nil) || claim != nil && snake.Away != (claim.link == nil) {
			s.failf("seat %+v has no owner, or the wrong one: %+v", snake.Seat, claim)
		}
		for _, other := range truth.Snakes[:i] {
			if other.ID == snake.ID || other.Name == snake.Name || other.Color == snake.Color && (snake.Team == 0 || other.Team != snake.Team) {
				s.failf("%+v can't be told from %+v", snake.Seat, other.Seat)
			}
		}
	}
}

func (r *simRoom) checkPictures(truth *protocol.Frame) {
	if slices.ContainsFunc(truth.Snakes, func(s protocol.Snake) bool { return s.Held != protocol.Held{} }) {
		r.sim.counts["bonuses held"]++
	}
	for i, p := range r.sim.people {
		if p.connected() && p.link.room == r && !p.link.stalled && !r.core.lineup.changed && !p.link.sees(truth) {
			r.sim.failf("person %d sees another picture:\n%s\nthan the server:\n%s", i, protocol.Encode(p.link.frame), protocol.Encode(truth))
		}
	}
	if listing := r.core.Listing(); listing != r.listing {
		r.sim.failf("the room is listed as %+v, but is %+v", r.listing, listing)
	}
}

func (l *simLink) sees(truth *protocol.Frame) bool {
	sameExtras := func(a, b protocol.Snake) bool { return a.Place == b.Place && a.Held == b.Held }
	return l.frame.Equal(truth) &&
		(l.steps && !l.extended || slices.EqualFunc(l.frame.Snakes, truth.Snakes, sameExtras) && slices.Equal(l.frame.Food, truth.Food))
}

// checkPlaces holds the places against what the frame itself shows, and a result
// against its announcement.
func (r *simRoom) checkPlaces(truth *protocol.Frame) {
	for _, a := range truth.Snakes {
		if (a.Place > 0) != (truth.Phase != protocol.PhaseLobby && !a.Benched) {
			r.sim.failf("%+v has the wrong place for its part", a)
		}
		for _, b := range truth.Snakes {
			ahead := a.Score > b.Score
			if truth.Goal.Kind == protocol.GoalOutlast {
				ahead = a.Alive && !b.Alive
			}
			if truth.Phase != protocol.PhaseOver && truth.Teams == 0 && b.Place > 0 && ahead && a.Place >= b.Place {
				r.sim.failf("%+v is not placed ahead of %+v", a, b)
			}
		}
	}
	// Only a go that another has overtaken loses its record and its rating.
	same := func(a, b protocol.Result) bool {
		if truth.Unranked == protocol.UnrankedPractice {
			a.Record, a.Rating, a.RatingChange = b.Record, b.Rating, b.RatingChange
		}
		return a == b
	}
	switch {
	case truth.Phase != protocol.PhaseOver:
		r.announced = nil
	case r.announced == nil || r.announced.Round != truth.Round:
		r.announced = truth
	case !slices.EqualFunc(r.announced.Results, truth.Results, same) || !slices.Equal(r.announced.Winners, truth.Winners):
		r.sim.failf("the result %+v has become %+v", r.announced.Results, truth.Results)
	}
}

// checkResult holds that an end which people can see is stored or on its way.
func (r *simRoom) checkResult(truth *protocol.Frame) {
	s, outcome := r.sim, simOutcome{round: r.round()}
	result, handed := r.handed[outcome]
	if truth.Phase != protocol.PhaseOver || r.core.lineup.rules.Endless || !handed && s.disk.settled[simEnding{outcome, r.name}] {
		return
	}
	for _, snake := range truth.Snakes {
		matches := func(e Entry) bool {
			return e.Score == snake.Score && e.Place == snake.Place && e.Won == slices.Contains(truth.Winners, snake.ID)
		}
		if (!snake.Bot || snake.Program) && !snake.Benched && !slices.ContainsFunc(result.Entries, matches) {
			s.failf("the round is over, and its result %+v lacks %+v", result, snake)
		}
	}
}

// checkPlayGoesOn ends a seed: whatever state a room is in, the people who are
// there must be able to get it ticking again.
func (s *sim) checkPlayGoesOn() {
	for _, r := range slices.Clone(s.rooms) {
		for start, ticks := s.now, r.ticks; r.core.lineup.roster.Present() > 0 && r.ticks == ticks; s.pass(4*time.Second, 1) {
			if s.now.Sub(start) > 2*protocol.SeatHold {
				s.failf("room %s is stuck in phase %s", r.name, r.core.phases.current.shown())
			}
			for _, p := range s.people {
				if p.connected() && p.link.room == r {
					p.link.stalled = false
					p.link.read()
					if r.core.lineup.tooFew() != nil {
						p.link.send(&protocol.Setup{Teams: new(0)})
					}
					p.link.send(&protocol.Ready{})
					p.link.send(&protocol.Pause{Paused: new(false)})
					p.link.send(&protocol.Turn{Dir: protocol.Up})
				}
			}
			s.settle()
		}
	}
	s.checkAllStored()
}

// checkAllStored holds that every ending is stored or reported, once the database is back.
func (s *sim) checkAllStored() {
	s.disk.drain()
	for _, ending := range s.owed {
		if !s.disk.settled[ending] {
			s.failf("the result of %+v was neither stored nor reported", ending)
		}
	}
}
