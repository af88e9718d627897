package room

import (
	"testing"
	"time"

	"snake.example/snake/protocol"
)

// A listReader looks at the room list the moment it hears anything.
type listReader struct{ guest }

func (l *listReader) Send(p Packet) {
	l.guest.Send(p)
	expect(l.tb.t, "listed players", l.tb.listing.Players, 1)
	if l.frame != nil {
		expect(l.tb.t, "listed phase", l.tb.listing.Phase, l.frame.Phase)
	}
}

func TestTheRoomListIsNeverBehindWhatAPlayerKnows(t *testing.T) {
	tb := newTable(t, "tron", protocol.Options{})
	ada := &listReader{guest{tb: tb}}
	ada.member, _ = tb.core.Join(Entrant{Name: "ada", Peer: ada}, tb.now)
	tb.guests = append(tb.guests, &ada.guest)
	expect(t, "refusal", tb.core.Handle(ada.member, &protocol.Ready{}, tb.now), nil)
	tb.wait(2 * time.Minute)
	expect(t, "phase", ada.frame.Phase, protocol.PhaseOver)
}
