package botrun

import (
	"context"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// sendingTime is kept back from each turn for the answer's way to the server.
const sendingTime = 5 * time.Millisecond

// A Seat lets a player play in a room that keeps its own time.
type Seat struct {
	// Company is how many players, this one included, it waits for before a round.
	Company int
	// Passive leaves getting ready to the seat's owner.
	Passive bool
	// Moved, unless nil, is told of each move, and of the frame that it was made for.
	Moved func(*protocol.Frame, Move)

	session *client.Session
	driver  Driver
	readied moment
	// told is the fault that the room was last told of.
	told struct {
		round int
		fault protocol.Cause
	}
}

type moment struct {
	round int
	phase protocol.Phase
}

// NewSeat connects player to a session. Report is told of its faults.
func NewSeat(session *client.Session, player Player, report func(tick int, fault *Fault)) *Seat {
	joined := session.Joined()
	// An older server names no games. Only the seat's secret is then sure to differ from earlier ones.
	return &Seat{session: session, driver: Driver{Player: player, You: joined.You, Series: joined.Resume, Report: report}}
}

// Latest returns the last move that the player was asked for.
func (s *Seat) Latest() Move { return s.driver.Latest() }

// PlayRound gets ready, plays the next round that the snake has a part in, and
// returns its last frame.
func (s *Seat) PlayRound(ctx context.Context) (*protocol.Frame, error) {
	if s.driver.lives > 0 {
		s.getReady(s.session.View(time.Now()).Frame)
	}
	for {
		frame, err := s.session.Next(ctx)
		if err != nil {
			return nil, err
		}
		arrived, playing := time.Now(), s.driver.life != nil
		if s.driver.Follow(ctx, frame) {
			s.move(ctx, frame, arrived)
		} else if playing && frame.Phase == protocol.PhaseOver {
			return frame, nil
		}
		s.getReady(frame)
	}
}

func (s *Seat) getReady(frame *protocol.Frame) {
	me, players := frame.Snake(s.driver.You), 0
	for i := range frame.Snakes {
		if seat := &frame.Snakes[i]; !seat.Bot || seat.Program {
			players++
		}
	}
	wanted := frame.Phase == protocol.PhaseLobby || frame.Phase == protocol.PhaseOver
	switch now := (moment{frame.Round, frame.Phase}); {
	case me == nil || s.Passive:
	case me.Ready:
		// A new mode or a lost connection takes that back, and it must be said anew.
		s.readied = moment{}
	case wanted && players >= s.Company && now != s.readied && s.session.Send(&protocol.Ready{}):
		s.readied = now
	}
}

func (s *Seat) move(ctx context.Context, frame *protocol.Frame, arrived time.Time) {
	view := s.session.View(time.Now())
	if outdated(frame, view.Frame) {
		return
	}
	tick := time.Duration(frame.TickMS) * time.Millisecond
	deadline := arrived.Add(max(tick-view.RTT-sendingTime, tick/2))
	dir := s.driver.Move(ctx, frame, deadline, deadline)
	if s.Moved != nil && ctx.Err() == nil {
		defer func() { s.Moved(frame, s.driver.latest) }()
	}
	latest := s.session.View(time.Now()).Frame
	missed := outdated(frame, latest)
	if missed && s.driver.life.fault == nil {
		s.driver.latest.Fault = late(s.driver.question(frame))
		s.driver.blame(ctx, frame, s.driver.latest.Fault)
	}
	turn := &protocol.Turn{Dir: dir, Tick: frame.Tick + 1}
	if fault := s.driver.life.fault; fault != nil {
		turn.Fault = fault.Kind.Cause()
	}
	if s.told.round != frame.Round {
		s.told.round, s.told.fault = frame.Round, ""
	}
	needed := dir != frame.Snake(s.driver.You).Dir || frame.Phase == protocol.PhaseWaiting || turn.Fault != s.told.fault
	// In lockstep a late turn only tells of the fault. Elsewhere it would steer on the tick after.
	if (needed && !missed || frame.Lockstep && latest.Round == frame.Round) && s.session.Send(turn) {
		s.told.fault = turn.Fault
	}
}

func outdated(frame, latest *protocol.Frame) bool {
	return latest.Tick != frame.Tick || latest.Round != frame.Round
}
