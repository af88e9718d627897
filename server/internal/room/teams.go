package room

import (
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
)

func anyone(*roster.Seat) bool    { return true }
func builtIn(s *roster.Seat) bool { return s.BuiltIn }

// dealTeams gives newcomers a team. Until the host or a series has fixed the teams,
// a lobby's are dealt anew for whoever is there, and so are uneven ones after a round.
func (l *lineup) dealTeams() {
	if !l.changed {
		return
	}
	open := l.rules.Teams > 0 && !l.arranged && !l.series.UnderWay() && !l.round.running()
	if open && l.round.match != nil {
		sizes := l.roster.Seats().TeamSizes(l.rules.Teams)
		open = slices.Max(sizes) > slices.Min(sizes)+1
	}
	l.dealAnew(func(*roster.Seat) bool { return open })
}

// dealAnew finds a team for the seats that match, and for those that have none.
func (l *lineup) dealAnew(matches func(*roster.Seat) bool) {
	seats := l.roster.Seats()
	seats.Disband(matches)
	seats.Deal(l.rules.Teams, func(s *roster.Seat) float64 { return ratingOf(s, &l.rules).Mu })
}

// wantedBots is how many bots the room should have. Unless their number was given,
// they also make the teams the same size.
func (l *lineup) wantedBots() int {
	rules, people := &l.rules, l.roster.People()
	snakes := rules.Bots
	if rules.EvensTeams() {
		largest := max(slices.Max(l.roster.Seats().TeamSizes(rules.Teams)), (rules.Bots+rules.Teams-1)/rules.Teams)
		snakes = min(largest*rules.Teams, people+rules.MostBots(), rules.MaxPlayers)
	}
	return max(snakes-people, 0)
}

// tooFew says why the teams can't play the next round, or returns nil. A series that
// has lost a team goes on without it.
func (l *lineup) tooFew() *protocol.Error {
	teams := l.rules.Teams
	if teams == 0 || l.round.running() {
		return nil
	}
	manned, needed := l.wantedBots(), teams
	for _, size := range l.roster.Seats().TeamSizes(teams) {
		manned += min(size, 1)
	}
	if l.series.UnderWay() {
		needed = 2
	}
	switch people := l.roster.People(); {
	case manned >= needed:
		return nil
	case people >= needed:
		return protocol.Errorf(protocol.CodeTooFewPlayers, "A team has nobody in it. The host can move someone into it, or deal the teams anew.")
	default:
		return protocol.Errorf(protocol.CodeTooFewPlayers,
			"There are too few players for %d teams: this room has %d. Wait for more, or have the host add bots or choose fewer teams.", needed, max(people, manned))
	}
}

func (l *lineup) moveToTeam(move *protocol.Team) *protocol.Error {
	seats := l.roster.Seats()
	s := seats.WithID(move.ID)
	switch {
	case l.rules.Teams == 0:
		return notAllowed("This room has no teams. Set some up first.")
	case l.round.running():
		return notAllowed("Teams can be changed only between rounds.")
	case move.ID == 0:
		l.dealAnew(anyone)
		l.arranged = false
	case s == nil || s.BuiltIn:
		return notAllowed("Snake %d is not a person in this room. Bots go where they are needed.", move.ID)
	case move.Team < 1 || move.Team > l.rules.Teams:
		return protocol.Errorf(protocol.CodeBadOption, "There is no team %d. This room's teams are 1 to %d.", move.Team, l.rules.Teams)
	default:
		s.Team, l.arranged = move.Team, true
	}
	return nil
}

// teamsOf returns the team of each seat and the size of the largest, or nil and 0.
func teamsOf(seats roster.Seats) (teams []int, largest int) {
	var sizes [protocol.MaxTeams + 1]int
	for _, s := range seats {
		if s.Team > 0 {
			sizes[s.Team]++
			teams = append(teams, s.Team)
		}
	}
	return teams, slices.Max(sizes[:])
}
