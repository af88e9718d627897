package room

import (
	"math"
	"slices"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/roster"
)

const (
	// A false start, or a newcomer's last moments of a race, says nothing of skill.
	leastRatedPlay = 10 * time.Second
	// An endless round is rated every so many ticks, by the best scores in them.
	endlessRatedEvery = 600
)

// rate gives each person among seats the rating that follows from their place.
// Options don't stop that, since places are among equals whatever the rules.
func (r *round) rate(seats roster.Seats, rules *match.Rules) {
	seats = slices.DeleteFunc(slices.Clone(seats), func(s *roster.Seat) bool { return !r.tells(s, rules) })
	if r.Unranked != "" || len(seats) < 2 {
		return
	}
	ratings, places := make([]rating.Rating, len(seats)), make([]int, len(seats))
	for i, s := range seats {
		ratings[i], places[i] = ratingOf(s, rules), r.ratedPlace(s, rules)
	}
	update := rating.Update
	if rules.Teams > 0 {
		teams := make([]int, len(seats))
		for i, s := range seats {
			teams[i] = r.match.Team(s.ID)
		}
		update = func(ratings []rating.Rating, places []int) []rating.Rating {
			return rating.UpdateTeams(ratings, teams, places)
		}
	}
	for i, after := range update(ratings, places) {
		if !seats[i].BuiltIn {
			seats[i].Profile.Rate(after)
		}
	}
}

// ratedPlace is lower for whoever did better. Only the order counts.
func (r *round) ratedPlace(s *roster.Seat, rules *match.Rules) int {
	switch {
	case rules.Endless: // the score of the moment would mostly say who crashed last
		return math.MaxInt32 - r.match.TakePeak(s.ID)
	case s.ID == r.EndedBy && !r.match.Out(s.ID): // stopping while ahead is no win
		return protocol.MaxPlayers + 1
	}
	return r.match.Place(s.ID)
}

// tells reports whether s has played enough for its place to mean something.
func (r *round) tells(s *roster.Seat, rules *match.Rules) bool {
	played := r.match.Played(s.ID)
	switch {
	case rules.Endless:
		return played >= endlessRatedEvery/2 && !s.Away()
	case s.ID == r.EndedBy && !r.match.Out(s.ID):
		return time.Duration(played)*rules.Period() >= leastRatedPlay
	}
	return 2*played >= r.tick()
}

func ratingOf(s *roster.Seat, rules *match.Rules) rating.Rating {
	switch {
	case !s.BuiltIn:
		return s.Profile.Current()
	case s.Level > 0:
		return rating.OfLevel(s.Level)
	}
	return rating.OfBot(rules.BotLevel)
}

// tendEndless follows each tick of a round that never ends. It keeps the ratings
// up to date, and the rivals matched to them as they crash and are replaced.
func (l *lineup) tendEndless() {
	if l.round.tick()%endlessRatedEvery == 0 && l.roster.People() > 0 {
		l.round.rate(l.round.participants(l.roster), &l.rules)
		_, l.retiring = l.compareLevels()
		l.changed = true
	}
	if len(l.retiring) > 0 {
		l.replaceRetired()
	}
}

func meanLevel(people *roster.Roster) int {
	sum := 0
	for _, s := range people.Seats() {
		if !s.BuiltIn {
			sum += s.Profile.Current().Level()
		}
	}
	return int(math.Round(float64(sum) / float64(max(people.People(), 1))))
}
