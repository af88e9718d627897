package screen

import (
	"slices"
	"time"

	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/protocol"
)

// lastLook is how long the board stays after a round ends. Keys that were
// meant for the snake fall into it.
const lastLook = 900 * time.Millisecond

// A round is what the client remembers of one, beyond its latest frame.
type round struct {
	// last is the board to show; at the end it keeps the wrecks.
	last    *protocol.Frame
	crashes []scene.Crash
	motion  board.Motion
	// fatal holds the moments before the latest crash at this keyboard, and victim whose it was.
	fatal  []*protocol.Frame
	victim int
	// finish holds the moments that decided the round.
	finish   []*protocol.Frame
	lateTurn bool
	// enteredAt is the tick on which an own snake last appeared.
	enteredAt int
	endedAt   time.Time
	crashedAt time.Time
	record    record
	// restarting is set once the player has given the round up for another.
	restarting bool
	// notStored is the server's word that the result has not been stored.
	notStored *protocol.Error
}

func newRound(f *protocol.Frame) *round { return &round{last: f, enteredAt: f.Tick} }

// follow takes in what has happened from before until p.
func (r *round) follow(before *protocol.Frame, p presence, recent func() []*protocol.Frame, now time.Time) {
	f, you := p.view.Frame, p.you
	for _, crash := range scene.CrashesBetween(before, f) {
		r.crashes = append(r.crashes[max(len(r.crashes)-scene.MaxCrashes+1, 0):], crash)
		if id := crash.Snake.ID; p.ours(id) {
			r.fatal, r.victim, r.lateTurn, r.crashedAt = lastMoments(recent(), id), id, false, now
		}
	}
	r.lateTurn = r.lateTurn || p.view.LateTurn && r.victim == you
	for _, id := range [...]int{you, p.partner} {
		if was, is := before.Snake(id), f.Snake(id); is != nil && is.Alive && (was == nil || !was.Alive) {
			r.enteredAt = f.Tick
		}
	}
	switch {
	case f.Phase != protocol.PhaseOver:
		r.last = f
	case before.Phase != protocol.PhaseOver && before.Phase != protocol.PhaseLobby:
		r.endedAt, r.last = now, scene.WithWrecks(latestBefore(recent(), f), f)
		r.finish = finishOf(recent(), r.last)
	}
}

// latestBefore finds the frame before f as the server sent it, without the lead.
func latestBefore(recent []*protocol.Frame, f *protocol.Frame) *protocol.Frame {
	for _, earlier := range slices.Backward(recent) {
		if earlier.Round == f.Round && earlier.Tick < f.Tick {
			return earlier
		}
	}
	return f
}

func (r *round) lingering(now time.Time) bool { return now.Before(r.endedAt.Add(lastLook)) }
