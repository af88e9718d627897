package room

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/roster"
)

// unstored names each field of a room that is not meant to come back, and why.
var unstored = map[string]string{
	"Core.env":           "given by the server",
	"Core.ended":         "an ended room is not stored",
	"Core.ticker":        "play resumes with a countdown",
	"Core.publisher":     "the first frame is drawn anew",
	"Core.members":       "connections",
	"Core.reporter":      "the server is told anew",
	"phases.ends":        "clocks start again",
	"phases.oneTick":     "a step lasts for less than a tick",
	"lineup.pending":     "watchers alone don't keep a room",
	"lineup.provisional": "after a restart, those who are there keep it",
	"lineup.changed":     "the first frame is drawn anew",
	"Roster.watchers":    "they join again",
	"Seat.Ready":         "a lost connection takes it back",
	"Seat.SeenAt":        "coming back is a sign of life",
	"lineup.retiring":    "worked out again within a minute",
	"racer.wasAlive":     "scratch memory",
	"Match.scratch":      "scratch memory",
	"Seat.heldUntil":     "every seat is held anew",
	"racer.steering":     "follows from the seat and its connection",
	"Match.quickBot":     "scratch memory",
	"Match.askedFor":     "the question is asked again",
	"Match.winners":      "only a tournament's match is judged",
	"Tape.follows":       "the next frame is recorded whole",
	"Rules.Mode":         "looked up by name, with the game's own settings",
	"Tape.recorder":      "compared as a file",
	"Match.game":         "compared as a snapshot",
	"racer.snake":        "part of the game",
	"roundFacts.Results": "compared whole",
}

// A fieldCheck compares two rooms field by field, and notes which fields it has
// seen with a value.
type fieldCheck struct {
	t      *testing.T
	filled map[string]bool
}

func (c fieldCheck) compare(name string, before, after reflect.Value) {
	if _, skip := unstored[name]; skip {
		return
	}
	c.filled[name] = c.filled[name] || !before.IsZero()
	switch kind := before.Kind(); {
	case kind == reflect.Pointer && !before.IsNil() && !after.IsNil():
		c.compare(name, before.Elem(), after.Elem())
	case kind == reflect.Slice && before.Len() == after.Len():
		for i := range before.Len() {
			c.compare(name, before.Index(i), after.Index(i))
		}
	case kind == reflect.Struct && strings.Contains(before.Type().PkgPath(), "server/internal") && name != "record.Rival":
		for i := range before.NumField() {
			c.compare(before.Type().Name()+"."+before.Type().Field(i).Name, before.Field(i), after.Field(i))
		}
	case kind == reflect.Struct:
		for i := range before.NumField() {
			c.compare(name, before.Field(i), after.Field(i))
		}
	case fmt.Sprint(before) != fmt.Sprint(after):
		c.t.Errorf("%s was %v, and came back as %v: store it, or add it to unstored", name, before, after)
	}
}

func (c fieldCheck) restart(tb *table) *table {
	c.t.Helper()
	for _, g := range tb.guests {
		g.cut()
	}
	next := tb.restart()
	c.compare("room", reflect.ValueOf(tb.core), reflect.ValueOf(next.core))
	before, after := &tb.core.lineup.round, &next.core.lineup.round
	expect(c.t, "the game", string(simSnapshot(next.core)), string(simSnapshot(tb.core)))
	expect(c.t, "the recording", string(after.tape.Recorder().File()), string(before.tape.Recorder().File()))
	expect(c.t, "the results", fmt.Sprint(after.Results), fmt.Sprint(before.Results))
	return next
}

func TestEveryFieldOfARoomComesBack(t *testing.T) {
	c := fieldCheck{t, map[string]bool{}}

	// A shared room, with everything that can happen to people.
	tb := newTable(t, "race", protocol.Options{Private: true, Bots: new(6), Countdown: new(1)})
	ada, lin := tb.join("ada"), tb.join("lin")
	kai, zed := tb.mustEnter(Entrant{Name: "kai", Player: Hash("kai"), Bot: true, Quick: true}), tb.join("zed")
	tb.mustEnter(Entrant{Name: "fan", Player: Hash("fan"), Watch: true})
	ada.must(&protocol.Setup{Mode: "tron"})
	ada.must(&protocol.Lock{Locked: true})
	tb.start(ada, lin, kai, zed)
	tb.arrange(engine.Position{Tick: 3, Snakes: []engine.Placed{scoring(ada, 2), scoring(lin, 1), placed(kai, engine.Up, 9, 0), placed(zed, engine.Up, 20, 19)}})
	kai.must(&protocol.Turn{Dir: up, Fault: protocol.CauseBotCrash})
	tb.ticks(2)
	kai.must(&protocol.Leave{})
	ada.must(&protocol.Kick{ID: zed.joined.You})
	tb = c.restart(tb)
	tb.join("ada").steer(down)
	tb.join("lin")
	tb.mustEnter(Entrant{Name: "kai", Player: Hash("kai"), Bot: true, Quick: true})
	tb.wait(10 * time.Second)
	c.restart(tb)

	// A solo game that was saved, taken up again and ended.
	tb, ada = soloPond(t)
	tb.ticks(3)
	tb, ada = tb.load(ada.save())
	ada.save()
	ada.must(&protocol.End{})
	c.restart(tb)

	// A game whose pace has risen.
	tb = newTable(t, "pond", protocol.Options{Private: true, Width: new(5), Height: new(5)})
	ada = tb.join("ada")
	ada.must(&protocol.Setup{Speed: protocol.Rising})
	for tb.start(ada); ada.frame.PaceTick == 0; tb.ticks(2) {
		ada.steer(down, protocol.Right)
	}
	c.restart(tb)

	// An arena that someone with a stored profile has entered late, and been rated in.
	tb = newTable(t, "arena", protocol.Options{Bots: new(4), BotLevel: "9"})
	tb.join("ada")
	tb.ticks(5)
	tb.mustEnter(Entrant{Name: "lin", Profile: &roster.Profile{Stored: true, Bests: map[string]roster.Best{"race": {Merit: 20, Millis: 9}}}})
	tb.ticks(endlessRatedEvery + 20)
	tb.core.Obey(orders.NewBook([]orders.Order{{Number: 1, Action: orders.Export}}), tb.now)
	c.restart(tb)

	// A series for a crowd in teams, held after one round and then ended.
	tb = newTable(t, "tron", protocol.Options{Fit: true, Rounds: new(3), Teams: new(2), Bots: new(10), BotLevel: "1"})
	ada = tb.join("ada")
	ada.must(&protocol.Team{ID: ada.joined.You, Team: 2})
	for tb.start(ada); ada.frame.Phase != protocol.PhaseOver; {
		tb.ticks(1)
	}
	ada.must(&protocol.Pause{})
	tb = c.restart(tb)
	tb.join("ada").must(&protocol.End{})
	c.restart(tb)

	// A daily course that has been finished.
	tb, ada = onCourse(t, noon)
	ada.finishCourse()
	c.restart(tb)

	for _, name := range slices.Sorted(maps.Keys(c.filled)) {
		if !c.filled[name] {
			t.Errorf("%s never had a value: give it one above, or add it to unstored", name)
		}
	}
}
