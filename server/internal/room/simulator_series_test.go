package room

import (
	"slices"

	"snake.example/snake/protocol"
)

// checkTeams holds that everyone has a team, that none changes during a round, and
// that a team shares one place.
func (r *simRoom) checkTeams(truth *protocol.Frame) {
	round := &r.core.lineup.round
	for _, a := range truth.Snakes {
		if a.Team > truth.Teams || (a.Team == 0) != (truth.Teams == 0) {
			r.sim.failf("%+v is in none of the room's %d teams", a.Seat, truth.Teams)
		}
		if a.Team == 0 || a.Benched || !round.running() {
			continue
		}
		r.sim.counts["team checks"]++
		mate := func(b protocol.Snake) bool { return b.Team == a.Team && !b.Benched }
		if round.match.Team(a.ID) != a.Team || slices.ContainsFunc(truth.Snakes, func(b protocol.Snake) bool { return mate(b) && b.Place != a.Place }) {
			r.sim.failf("%+v does not play with its team", a)
		}
		if killer := truth.Snake(a.Death.By); killer != nil && killer.ID != a.ID && mate(*killer) {
			r.sim.failf("%+v was knocked out by a team-mate", a)
		}
	}
}

// checkSeries holds the standings against those last seen in this run of the room:
// points change only with a round, by its results, and a champion stays one.
func (r *simRoom) checkSeries(truth *protocol.Frame) {
	s, now := r.sim, truth.Series
	if now == nil || now.Played == 0 {
		r.series = now
		return
	}
	if truth.Phase != protocol.PhaseLobby && truth.Phase != protocol.PhaseOver {
		return
	}
	before := r.series
	r.series = now
	if now.Played > now.Rounds || now.Played == now.Rounds && len(now.Standings) > 0 && len(now.Teams) == 0 && len(now.Champions) == 0 {
		s.failf("the series %+v has not ended as it should", now)
	}
	for _, standing := range now.Standings {
		if snake := truth.Snake(standing.ID); (snake == nil) != standing.Gone || snake != nil && snake.Points != standing.Points {
			s.failf("%+v does not agree with its seat", standing)
		}
		if len(now.Teams) == 0 && slices.Contains(now.Champions, standing.ID) && standing.Points != now.Standings[0].Points {
			s.failf("%+v is champion without the most points", standing)
		}
	}
	if before != nil && before.Played > 0 && now.Played-before.Played == truth.Round-r.seriesRound {
		r.checkPoints(before, truth)
	}
	r.seriesRound = truth.Round
}

func (r *simRoom) checkPoints(before *protocol.Series, truth *protocol.Frame) {
	s, now := r.sim, truth.Series
	sum := func(standings []protocol.Standing) (points, gained int) {
		for _, standing := range standings {
			points, gained = points+standing.Points, gained+standing.Gained
		}
		return points, gained
	}
	had, _ := sum(before.Teams)
	if has, gained := sum(now.Teams); now.Played == before.Played && has != had || now.Played == before.Played+1 && has != had+gained {
		s.failf("the teams' points %+v have become %+v", before.Teams, now.Teams)
	}
	for _, was := range before.Standings {
		i := slices.IndexFunc(now.Standings, func(is protocol.Standing) bool { return is.ID == was.ID })
		if i < 0 || now.Played > before.Played+1 {
			continue
		}
		is := now.Standings[i]
		if is.Points != was.Points+(now.Played-before.Played)*is.Gained {
			s.failf("the points of %+v have become %+v", was, is)
		}
		s.counts["points kept"]++
	}
	if len(before.Champions) > 0 {
		if s.counts["champions"]++; len(now.Champions) != len(before.Champions) || len(now.Standings) != len(before.Standings) {
			s.failf("the decided series %+v has become %+v", before, now)
		}
	}
}

// checkLine holds that nobody waits beside a free seat.
func (r *simRoom) checkLine() {
	if l := &r.core.lineup; l.roster.NextInLine() != nil && l.roster.People() < l.rules.MaxPlayers {
		r.sim.failf("someone waits in line, though a seat is free")
	}
}
