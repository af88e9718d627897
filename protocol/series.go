package protocol

import "slices"

// A Series is a run of rounds in which places earn points.
type Series struct {
	Rounds int `json:"rounds"`
	Played int `json:"played"`
	// Champions holds snake ids once the series is decided: a whole team's, or
	// several if nothing parts them. Standings names those who have left.
	Champions []int `json:"champions,omitempty"`
	// TieBreak says what decided it, if points did not.
	TieBreak TieBreak `json:"tie_break,omitempty"`
	// Next is the mode of the round to come, and Held says that the host has
	// stopped the clock that starts it.
	Next string `json:"next,omitempty"`
	Held bool   `json:"held,omitempty"`
	// Standings lists all who have played, best first. It is left out during a round.
	Standings []Standing `json:"standings,omitempty"`
	// Teams is best first, and its standings have no ID or Name.
	Teams []Standing `json:"teams,omitempty"`
}

// A Standing is how a snake or a team stands in a series.
type Standing struct {
	ID    int    `json:"id,omitempty"`
	Name  string `json:"name,omitempty"`
	Color int    `json:"color"`
	Team  int    `json:"team,omitempty"`
	Bot   bool   `json:"bot,omitempty"`
	// Gone marks someone who has left. They get their points back if they return.
	Gone bool `json:"gone,omitempty"`
	// Place is 1 plus the number strictly ahead, after the tie-breaks.
	Place  int `json:"place"`
	Points int `json:"points"`
	// Gained is what the last round added, and Wins counts the rounds won.
	Gained int `json:"gained,omitempty"`
	Wins   int `json:"wins,omitempty"`
}

// A TieBreak parts those with equal points. Later versions may add more.
type TieBreak string

// The tie-breaks, in the order that they are tried.
const (
	TieBreakWins   TieBreak = "wins"   // more rounds won
	TieBreakLatest TieBreak = "latest" // more points in the latest round in which they differ
)

func (s *Series) clone() *Series {
	if s == nil {
		return nil
	}
	c := *s
	c.Champions, c.Standings, c.Teams = slices.Clone(s.Champions), slices.Clone(s.Standings), slices.Clone(s.Teams)
	return &c
}

func (s *Series) equal(other *Series) bool {
	if s == other || s == nil || other == nil {
		return s == other
	}
	return s.Rounds == other.Rounds && s.Played == other.Played && s.TieBreak == other.TieBreak && s.Next == other.Next && s.Held == other.Held &&
		slices.Equal(s.Champions, other.Champions) && slices.Equal(s.Standings, other.Standings) && slices.Equal(s.Teams, other.Teams)
}

func (s *Series) possible() bool {
	if s == nil {
		return true
	}
	undrawable := func(s Standing) bool { return s.Color < 0 || !possibleTeam(s.Team) }
	return min(s.Rounds, s.Played) >= 0 && max(s.Rounds, s.Played) <= MaxRounds &&
		max(len(s.Standings), len(s.Champions)) <= MaxStandings && len(s.Teams) <= MaxTeams &&
		!slices.ContainsFunc(s.Standings, undrawable) && !slices.ContainsFunc(s.Teams, undrawable)
}

func possibleTeam(team int) bool { return team >= 0 && team <= MaxTeams }
