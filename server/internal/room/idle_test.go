package room

import (
	"testing"

	"snake.example/snake/protocol"
)

func TestARoomIsListedAsIdleUntilSomeoneStirs(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada := tb.join("ada")
	tb.join("bo")
	expect(t, "idle at first", tb.core.reporter.listing.Idle, false)
	tb.wait(idleAfter + idlePingEvery)
	expect(t, "idle after a while", tb.core.reporter.listing.Idle, true)
	ada.must(&protocol.Ready{})
	expect(t, "idle once someone is ready", tb.core.reporter.listing.Idle, false)
}

func TestSteeringKeepsALongRoundFromBeingIdle(t *testing.T) {
	tb := newTable(t, "arena", noBots())
	ada := tb.join("ada")
	tb.wait(idleAfter - idlePingEvery)
	ada.steer(up)
	tb.wait(idleAfter - idlePingEvery)
	expect(t, "idle after a turn", tb.listing.Idle, false)
	tb.wait(2 * idlePingEvery)
	expect(t, "idle without one", tb.listing.Idle, true)
}
