package screen

import (
	"fmt"
	"testing"
	"time"

	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// paired puts the player of the second snake at the keyboard too.
func paired(d *desk) {
	d.partner = &seat{id: 2, view: d.seat.view}
	d.room.second = &second{name: "小明", session: d.partner}
	d.look()
}

func pairUses() []use {
	waiting := seated(lobby())
	both := waiting.then(paired)
	partnerSends := func(m protocol.Message) effect {
		return func(d *desk) bool { return sends(m)(&desk{seat: d.partner}) }
	}
	return []use{
		{"people/second", waiting.and("m"), "", "Add a second player", shows("and you with WASD")},
		{"prompt/done", waiting.and("m end up up up enter b o b"), "enter", "Enter done", asks("room=otter", `"name":"bob"`, secondToken("a token", "bob"))},
		{"people/part", both.and("m"), "", "ada leaves", shows("Give up the seat of ada?")},
		{"people/color", both.and("m"), "", "Colour of ada", shows("Colour 1")},
		{"lobby/ready", both, "enter", "Enter ready", sends(&protocol.Ready{}).and(partnerSends(&protocol.Ready{}))},
		{"people/lock", seated(changed(lobby(), func(f *protocol.Frame) { f.Host = 2 })).then(paired).and("m"), "", "Lock the room", partnerSends(&protocol.Lock{Locked: true})},
	}
}

func TestEachOfAPairHasTheirOwnKeysAndTheirOwnLead(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(race()).then(paired).and("w left a down")(d)
		if first, second := fmt.Sprint(d.seat.steered), fmt.Sprint(d.partner.steered); first != "[up left]" || second != "[left down]" {
			t.Errorf("they steered %s and %s", first, second)
		}
		d.seat.view.Frame = changed(race(), func(f *protocol.Frame) { f.Snakes[0].Body = row(10, 3, 5) })
		d.partner.view.Frame = changed(race(), func(f *protocol.Frame) { f.Snakes[1].Body = row(14, 5, 5) })
		d.partner.view.Until = time.Now().Add(time.Millisecond)
		d.sees("ada · WASD", "小明 · Arrows")
		if f := d.room.round.last; f.Snake(1).Body[0].X != 10 || f.Snake(2).Body[0].X != 14 {
			t.Errorf("the heads are drawn at %v and %v", f.Snake(1).Body[0], f.Snake(2).Body[0])
		}
		if stale := d.draw(d.w, d.h, time.Now()); stale != d.partner.view.Until {
			t.Errorf("the next picture is due at %v", stale)
		}
	})
}

func TestABoardLargerThanTheWindowShowsBothOfAPair(t *testing.T) {
	atDesk(t, 80, 24, "en", theme.Theme{ASCII: true}, func(d *desk) {
		seated(crowd(32)).then(paired)(d)
		d.sees("HHHHHH:>", "NNNNNN:>", "ada - Score 0 - 32/32", "小明 - Score 4")
	})
}

func TestOneOfAPairPlaysOnWithoutTheOther(t *testing.T) {
	for _, firstGoes := range []bool{true, false} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			seated(race()).then(paired)(d)
			goes, stays, name, key := d.partner, d.seat, "小明", "w"
			if firstGoes {
				goes, stays, name, key = d.seat, d.partner, "ada", "up"
			}
			goes.view.Reconnecting = true
			d.sees(name + ": Reconnecting")
			d.press(key)
			goes.view.Reconnecting, goes.view.Err = false, protocol.Errorf(protocol.CodeKicked, "The host has removed you.")
			d.sees(name + ": The host has removed you.")
			d.press("left", "s")
			if got := fmt.Sprint(stays.steered); got != "[up left down]" || stays.closed.Load() || !goes.closed.Load() {
				t.Errorf("the one who stays has steered %s", got)
			}
		})
	}
}

func TestLeavingGivesUpBothSeats(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		if seated(lobby()).then(paired).and("esc enter")(d); !d.seat.closed.Load() || !d.partner.closed.Load() {
			t.Error("a seat is still taken")
		}
	})
}
