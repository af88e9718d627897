package tournament

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/cmd/snake-client/internal/botrun"
	"snake.example/snake/protocol"
)

// The tournament keeps the bots' time itself. Its rooms have the longest tick
// there is, and are paused when half of that has passed.
const pauseAfter = protocol.MaxTickMS * time.Millisecond / 2

// errStalled spoils a game, which is then played again.
var errStalled = errors.New("this computer stalled for so long that a game went on without the bots' moves; try fewer --jobs")

// A game is a lockstep room with a session for each bot.
type game struct {
	*tournament
	fixture
	seats []*seat
	// last is the latest frame that was played, and previous the one before.
	last, previous *protocol.Frame
	tape           tape
}

type seat struct {
	session *client.Session
	driver  botrun.Driver
	answer  protocol.Dir // to the last frame; empty if none was due
	faults  Faults
}

func (t *tournament) play(ctx context.Context, f fixture) (*game, error) {
	g := &game{tournament: t, fixture: f, tape: tape{tickMS: t.Mode.TickMS}}
	defer g.everySeat((*seat).close)
	for _, entrant := range f.entrants {
		if err := g.addSeat(ctx, entrant); err != nil {
			return nil, err
		}
	}
	for _, s := range g.seats {
		s.session.Send(&protocol.Ready{})
	}
	for {
		frame, err := g.nextFrame(ctx)
		if err != nil {
			return nil, err
		}
		if !g.obeyed(frame) {
			return nil, errStalled
		}
		g.previous, g.last = g.last, frame
		if t.Replays != "" {
			g.tape.add(frame)
		}
		shown := *frame
		shown.TickMS = int(t.Timeout.Milliseconds())
		if frame.Phase == protocol.PhaseOver || frame.Tick >= t.MaxTicks {
			g.everySeat(func(s *seat) { s.driver.Finish(ctx, &shown) })
			return g, nil
		}
		g.askAll(ctx, &shown)
	}
}

func (g *game) addSeat(ctx context.Context, entrant int) error {
	e := &g.Entrants[entrant]
	player, err := e.player(ctx, g.Mode, g.Stderr)
	if err != nil {
		return err
	}
	room, join := "tournament", protocol.Join{Name: e.Name}
	if len(g.seats) > 0 {
		room = g.host().Joined().Room
	} else {
		join.Mode, join.Options = g.Mode.Name, protocol.Options{
			Private: true, Lockstep: new(true), TickMS: new(protocol.MaxTickMS), Countdown: new(0),
			Bots: new(0), MaxPlayers: new(g.Seats), Seed: new(g.seed), Map: g.Map,
		}
	}
	session, err := g.Server.Join(ctx, room, join)
	if err != nil {
		player.Close()
		return err
	}
	s := &seat{session: session}
	s.driver = botrun.Driver{
		Player: player, You: session.Joined().You, Series: fmt.Sprint(g.seed),
		Report: func(tick int, fault *botrun.Fault) {
			s.faults.count(fault)
			g.sieves[entrant].Pass(fault, func() { g.Progress.say("Game %d, tick %d: %s %s.", g.number, tick, e.Name, fault) })
		},
	}
	g.seats = append(g.seats, s)
	return nil
}

func (s *seat) close() {
	s.session.Close()
	s.driver.Player.Close()
}

func (g *game) host() *client.Session { return g.seats[0].session }

// nextFrame returns the first frame of the next tick.
func (g *game) nextFrame(ctx context.Context) (*protocol.Frame, error) {
	for {
		frame, err := g.host().Next(ctx)
		if err != nil {
			return nil, err
		}
		// An endless mode has no lobby, and starts before all are seated.
		begun := frame.Phase != protocol.PhaseLobby && len(frame.Snakes) == len(g.seats)
		if begun && (g.last == nil || frame.Tick > g.last.Tick) {
			return frame, nil
		}
	}
}

// obeyed reports whether frame follows from the last one and the answers to it.
func (g *game) obeyed(frame *protocol.Frame) bool {
	if g.last == nil {
		return frame.Tick == 0
	}
	for _, s := range g.seats {
		if s.answer == "" {
			continue
		}
		before, after := g.last.Snake(s.driver.You), frame.Snake(s.driver.You)
		refused := s.answer == before.Dir.Opposite() && !g.Mode.Settings.Reversal
		if after.Dir != s.answer && !refused {
			return false
		}
	}
	return frame.Tick == g.last.Tick+1
}

// askAll lets the bots think at the same time, and sends their turns.
func (g *game) askAll(ctx context.Context, frame *protocol.Frame) {
	paused := make(chan struct{})
	clock := time.AfterFunc(pauseAfter, func() {
		g.host().Send(&protocol.Pause{Paused: new(true)})
		close(paused)
	})
	g.everySeat(func(s *seat) {
		s.answer = ""
		if s.driver.Follow(ctx, frame) {
			now := time.Now()
			s.answer = s.driver.Move(ctx, frame, now.Add(g.Timeout), now.Add(max(g.Timeout, g.Startup)))
		}
	})
	if !clock.Stop() {
		<-paused
		g.host().Send(&protocol.Pause{Paused: new(false)})
	}
	for _, s := range g.seats {
		if s.answer != "" {
			s.session.Send(&protocol.Turn{Dir: s.answer, Tick: frame.Tick + 1})
		}
	}
}

// everySeat does something for all seats at once, and waits for it.
func (g *game) everySeat(do func(*seat)) {
	var seats sync.WaitGroup
	for _, s := range g.seats {
		seats.Go(func() { do(s) })
	}
	seats.Wait()
}
