package room

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/roster"
)

// teams lists each team's names, with a bot as *.
func (g *guest) teams() string {
	g.tb.wait(maxChangeDelay)
	teams := make([]string, g.frame.Teams)
	for _, s := range g.frame.Snakes {
		if expect(g.tb.t, s.Name+"'s colour", s.Color, s.Team-1); s.Bot {
			s.Name = "*"
		}
		teams[s.Team-1] += s.Name
	}
	for i, team := range teams {
		teams[i] = string(slices.Sorted(slices.Values([]rune(team))))
	}
	return strings.Join(teams, " ")
}

func (tb *table) joinRated(name string, mu float64) *guest {
	return tb.mustEnter(Entrant{Name: name, Player: Hash(name), Profile: &roster.Profile{Stored: true, Rated: 1, Rating: rating.Rating{Mu: mu, Sigma: 1}}})
}

func TestTeamsAreDealtByRatingUntilTheHostArrangesThem(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Teams: new(2), Bots: new(0)})
	a, b := tb.joinRated("a", 12), tb.joinRated("b", 2)
	tb.joinRated("c", 11)
	tb.joinRated("d", 3)
	expect(t, "teams", a.teams(), "ab cd")

	expect(t, "a guest's move", b.send(&protocol.Team{ID: b.joined.You, Team: 2}), protocol.CodeNotHost)
	expect(t, "a third team", a.send(&protocol.Team{ID: b.joined.You, Team: 3}), protocol.CodeBadOption)
	expect(t, "nobody", a.send(&protocol.Team{ID: 99, Team: 1}), protocol.CodeNotAllowed)
	a.must(&protocol.Team{ID: b.joined.You, Team: 2})
	tb.joinRated("e", 1)
	expect(t, "arranged teams", a.teams(), "ae bcd")
	b.must(&protocol.Leave{})
	tb.joinRated("b", 2)
	expect(t, "teams after a return", a.teams(), "ae bcd")

	a.must(&protocol.Team{})
	expect(t, "teams dealt anew", a.teams(), "abe cd")
	a.must(&protocol.Setup{Teams: new(0)})
	expect(t, "the team and colour without teams", fmt.Sprint(a.frame.Snakes[2].Team, a.frame.Snakes[2].Color), "0 3")
}

func TestBotsEvenTheTeamsUnlessTheirNumberIsGiven(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Teams: new(3), Fit: true})
	a := tb.join("a")
	expect(t, "teams", a.teams(), "*a ** **")
	for _, name := range "bcdefg" {
		tb.join(string(name))
	}
	expect(t, "teams", a.teams(), "adg *be *cf")
	a.must(&protocol.Setup{Bots: new(0)})
	expect(t, "teams", a.teams(), "adg be cf")
}

func TestTeamsWithTooFewAreToldWhyAndPlayOnceTheyCan(t *testing.T) {
	tb := newTable(t, "tron", protocol.Options{Teams: new(3), Bots: new(0), Rounds: new(3)})
	a, b := tb.join("a"), tb.join("b")
	a.must(&protocol.Ready{})
	expect(t, "the last ready", b.send(&protocol.Ready{}), protocol.CodeTooFewPlayers)
	expect(t, "start", a.send(&protocol.Start{}), protocol.CodeTooFewPlayers)
	tb.wait(time.Minute)
	expect(t, "the lobby", fmt.Sprint(a.frame.Phase, " ", a.frame.TooFew), "lobby true")

	c := tb.join("c")
	tb.start(c)
	for a.frame.Phase != protocol.PhaseOver {
		tb.ticks(1)
	}
	c.must(&protocol.Leave{})
	tb.wait(lobbyWait)
	expect(t, "the round with two teams left", a.frame.Round, 2)
	b.must(&protocol.Leave{})
	tb.wait(time.Minute)
	expect(t, "the series with one left", fmt.Sprint(a.frame.Round, a.frame.TooFew), "2 true")
	a.must(&protocol.End{})
	expect(t, "whether it is decided", len(a.frame.Series.Champions) > 0, true)
}

func TestAWholeTeamWinsAndIsRatedTogether(t *testing.T) {
	tb := newTable(t, "tron", protocol.Options{Teams: new(2), Bots: new(0), Countdown: new(0)})
	a, b, c, d := tb.joinRated("a", 5), tb.joinRated("b", 5), tb.joinRated("c", 5), tb.joinRated("d", 5)
	tb.start(a, b, c, d)
	tb.ticks(1)
	expect(t, "a move in play", a.send(&protocol.Team{}), protocol.CodeNotAllowed)
	b.must(&protocol.Leave{})
	d.must(&protocol.Leave{})
	tb.ticks(1)
	expect(t, "winners", fmt.Sprint(a.frame.Winners), fmt.Sprint([]int{a.joined.You, c.joined.You}))
	for _, result := range a.frame.Results {
		expect(t, result.Name+" gaining", result.RatingChange > 0, result.Team == 1)
	}
}
