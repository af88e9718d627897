package standings

import (
	"cmp"
	"slices"

	"snake.example/snake/protocol"
)

// A Team is how a team stands in a round.
type Team struct {
	Number int
	// Place counts teams, where its members' places count snakes. It is 0 before the round.
	Place int
	// Score is the sum of the members' scores.
	Score, Alive int
	Won          bool
	// Members are best first.
	Members []protocol.Result
}

// Teams returns those that take part, best first, or none in a round without teams.
func Teams(f *protocol.Frame) []Team {
	var teams []Team
	for _, row := range Of(f) {
		if row.Team == 0 {
			continue
		}
		i := slices.IndexFunc(teams, func(t Team) bool { return t.Number == row.Team })
		if i < 0 {
			i, teams = len(teams), append(teams, Team{Number: row.Team, Place: placeAfter(teams, row)})
		}
		team := &teams[i]
		team.Members, team.Score = append(team.Members, row), team.Score+row.Score
		team.Won = team.Won || slices.Contains(f.Winners, row.ID)
		if s := f.Snake(row.ID); s != nil && s.Alive {
			team.Alive++
		}
	}
	for _, team := range teams {
		slices.SortStableFunc(team.Members, func(a, b protocol.Result) int { return cmp.Compare(b.Score, a.Score) })
	}
	return teams
}

// placeAfter is that of the team which follows those ahead, and has that member.
func placeAfter(ahead []Team, member protocol.Result) int {
	if n := len(ahead); n > 0 && ahead[n-1].Members[0].Place == member.Place {
		return ahead[n-1].Place
	}
	return min(member.Place, len(ahead)+1)
}

// Winners names those who have won a round, or their teams by teamName.
func Winners(f *protocol.Frame, teamName func(number int) string) (names []string) {
	for _, team := range Teams(f) {
		if team.Won {
			names = append(names, teamName(team.Number))
		}
	}
	for _, row := range Of(f) {
		if row.Team == 0 && slices.Contains(f.Winners, row.ID) {
			names = append(names, row.Name)
		}
	}
	return names
}
