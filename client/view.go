package client

import (
	"time"

	"snake.example/snake/protocol"
)

// A View is what to show at one moment.
type View struct {
	// Frame is the latest frame, never nil, with the player's own snake moved
	// Ahead ticks further and pointing where it was last steered.
	Frame *protocol.Frame
	Ahead int
	// Until is when the own snake moves next. It is zero if nothing changes
	// before Changed says so.
	Until time.Time
	// RTT is the smoothed round trip.
	RTT time.Duration
	// LateTurn says that the own snake is dead, and that a turn made just
	// before the crash reached the server too late.
	LateTurn bool
	// Reconnecting says that the connection is down and is being tried again.
	Reconnecting bool
	// Err is why the session has ended, or nil.
	Err error
}

// View returns what to draw at now, and never waits. Call it once for each
// drawing, since Steer takes it that the player has seen the result.
func (s *Session) View(now time.Time) View {
	s.mu.Lock()
	defer s.mu.Unlock()
	view := View{
		Frame:        s.pilot.frame,
		RTT:          s.pilot.clock.rtt + s.pilot.clock.screenLag,
		LateTurn:     s.pilot.lateCrash,
		Reconnecting: !s.connected && s.err == nil && s.seating == nil && !s.called(),
		Err:          s.err,
	}
	if s.connected {
		view.Frame, view.Ahead, view.Until = s.pilot.draw(now)
	}
	return view
}

// Changed receives after the View has changed, other than by time passing, after
// the Audience has, and after an Answer has come. It serves one reader.
func (s *Session) Changed() <-chan struct{} { return s.changed }

// Recent returns the frames of the five seconds up to the latest one, oldest
// first, as the server sent them. To replay a crash, call it when the crash shows.
func (s *Session) Recent() []*protocol.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	frames := make([]*protocol.Frame, len(s.recent))
	for i, arrival := range s.recent {
		frames[i] = arrival.frame
	}
	return frames
}

const (
	historySpan      = 5 * time.Second
	maxHistoryFrames = 256
)

type arrival struct {
	frame *protocol.Frame
	at    time.Time
}

type history []arrival

func (h *history) add(frame *protocol.Frame, now time.Time) {
	kept := append(*h, arrival{frame, now})
	for len(kept) > maxHistoryFrames || now.Sub(kept[0].at) > historySpan {
		kept[0], kept = arrival{}, kept[1:]
	}
	*h = kept
}
