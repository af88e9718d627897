package series

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
)

// An evening names each seat by one letter. Capitals are guests.
type evening struct {
	Table
	people roster.Roster
}

func (e *evening) seat(letter rune) *roster.Seat {
	name := string(letter)
	if s := e.people.Seats().Find(func(s *roster.Seat) bool { return s.Name == name }); s != nil {
		return s
	}
	who := roster.Identity{Name: name}
	if name != strings.ToUpper(name) {
		who.Player = name
	}
	s := e.people.Seat(who)
	e.Reclaim(e.people.Seats())
	return s
}

// play scores rounds such as "a bc d", in which b and c share the second place.
func (e *evening) play(rounds ...string) *evening {
	for _, round := range rounds {
		var results []protocol.Result
		var winners []int
		for group := range strings.FieldsSeq(round) {
			place := len(results) + 1
			for _, letter := range group {
				s := e.seat(letter)
				results = append(results, protocol.Result{ID: s.ID, Name: s.Name, Team: s.Team, Place: place})
				if place == 1 {
					winners = append(winners, s.ID)
				}
			}
		}
		e.Score(results, winners, e.people.Seats())
	}
	return e
}

func (e *evening) expect(t *testing.T, want string) {
	t.Helper()
	shown := e.Shown(protocol.MaxRounds, e.people.Seats())
	var words []string
	for _, s := range append(shown.Teams, shown.Standings...) {
		word := fmt.Sprintf("%d.%s=%d", s.Place, s.Name, s.Points)
		if s.Gone {
			word += "(gone)"
		}
		if slices.Contains(shown.Champions, s.ID) {
			word += "*"
		}
		words = append(words, word)
	}
	if got := strings.TrimSpace(strings.Join(words, " ") + " " + string(shown.TieBreak)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPointsAndTieBreaksDecideASeries(t *testing.T) {
	for _, c := range []struct{ rounds, want string }{
		{"a bc d", "1.a=4* 2.b=3 2.c=3 4.d=1"},
		{"a b c, b c a", "1.b=5* 2.a=4 3.c=3"},
		{"a b c, c b a, a b c, c b a", "1.c=8* 2.a=8 3.b=8 latest"},
		{"a b c d, d b a c", "1.a=6* 2.b=6 3.d=5 4.c=3 wins"},
		{"ab c, ab c", "1.a=6* 1.b=6* 3.c=2"},
		{"a b, c a b", "1.a=4* 2.c=3 3.b=2"},
	} {
		e := new(evening).play(strings.Split(c.rounds, ",")...)
		e.Decided = true
		e.expect(t, c.want)
	}
}

func TestThoseWhoLeaveKeepTheirPoints(t *testing.T) {
	e := new(evening).play("a G b")
	e.people.Remove(e.seat('a'))
	e.people.Remove(e.seat('G'))
	e.play("H b").expect(t, "1.a=3(gone) 2.H=2 3.b=2 4.G=2(gone)")

	renamed := e.people.Seat(roster.Identity{Player: "a", Name: "z"})
	e.Reclaim(e.people.Seats())
	if got := e.Points(renamed.ID); got != 3 {
		t.Errorf("under another name, a has %d points", got)
	}
	e.play("G z H b").expect(t, "1.G=6 2.z=6 3.H=4 4.b=3")
}

func TestSomeoneWhoLeftARoundAndCameBackHasOneRow(t *testing.T) {
	e := new(evening).play("a b")
	left := e.seat('a')
	e.people.Remove(left)
	e.seat('a')
	b := e.seat('b')
	e.Score([]protocol.Result{{ID: b.ID, Name: "b", Place: 1}, {ID: left.ID, Name: "a", Place: 2}}, []int{b.ID}, roster.Seats{b, left})
	e.expect(t, "1.b=3 2.a=3")
}

func TestTeamsEarnByTheirOwnPlaces(t *testing.T) {
	e := new(evening)
	for i, team := range []string{"ab", "cd", "ef"} {
		for _, letter := range team {
			e.seat(letter).Team = i + 1
		}
	}
	e.seat('g').Team = 1
	e.play("ab cd ef", "ef ag cd").Decided = true
	e.expect(t, "1.=5 2.=4 3.=3 1.a=5* 2.e=4 2.f=4 4.b=3 5.c=3 5.d=3 7.g=2*")
}

func TestADecidedSeriesLosesNobody(t *testing.T) {
	e := new(evening).play("a b c")
	e.Remove(e.seat('a').ID)
	e.Decided = true
	e.Remove(e.seat('b').ID)
	e.expect(t, "1.b=2* 2.c=1")
}

func TestPassersByDoNotPushOutTheLeader(t *testing.T) {
	e := new(evening)
	for round := range 4 {
		var field []string
		for i := range 60 {
			field = append(field, string(rune('一'+60*round+i)))
		}
		e.play(strings.Join(field, " "))
	}
	if len(e.Snakes) != protocol.MaxStandings || e.Points(e.seat('一').ID) != 60 || !e.Sound(5) {
		t.Errorf("%d rows, and the first round's winner has %d points", len(e.Snakes), e.Points(e.seat('一').ID))
	}
}
