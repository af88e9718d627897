// Package neighbour has both sides of a shared server: a hog, which takes all
// that one address can get, and the plain races that should not notice it.
package neighbour

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/link"
	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/protocol"
)

const (
	retryEvery = 50 * time.Millisecond
	// renewEvery keeps a held seat well within protocol.SeatHold.
	renewEvery = 10 * time.Second
	// maxRefusalKinds bounds a Report, since a message may name a room.
	maxRefusalKinds = 12
)

// A Report is what a hog got, and what it was refused with. Both count by a
// line of text.
type Report struct{ Got, Refusals map[string]int }

type hog struct {
	server string
	// from is a loopback address, so no other machine can be reached from it.
	from    *net.TCPAddr
	workers sync.WaitGroup

	mu     sync.Mutex
	report Report
}

// Hog runs the load of that name from 127.0.0.2 until the context ends.
func Hog(ctx context.Context, name, server string) (Report, error) {
	h := &hog{server: server, from: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}, report: Report{map[string]int{}, map[string]int{}}}
	probe, err := net.ListenTCP("tcp", h.from)
	if err != nil {
		return Report{}, fmt.Errorf("the load needs a second loopback address: %w", err)
	}
	probe.Close()
	for _, l := range loads() {
		if l.name == name {
			l.run(h, ctx)
			h.workers.Wait()
			return h.report, nil
		}
	}
	return Report{}, fmt.Errorf("there is no load %q", name)
}

func (h *hog) got(what string, count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.report.Got[what] += count
}

// refused notes an error, unless it only says that the load has ended.
func (h *hog) refused(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	kind := "no answer"
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		kind = fmt.Sprintf("%s: %s", refusal.Code, protocol.CleanText(refusal.Message, protocol.MaxChatRunes))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.report.Refusals) >= maxRefusalKinds && h.report.Refusals[kind] == 0 {
		kind = "others"
	}
	h.report.Refusals[kind]++
}

// A seat is one of the hog's connections.
type seat struct {
	*link.Link
	joined *protocol.Joined
	join   protocol.Join
}

// enter comes as a new person each time, unless the join has a token.
func (h *hog) enter(ctx context.Context, room string, join protocol.Join) (*seat, error) {
	join.Name = "hog"
	if join.Token == "" {
		join.Token = rand.Text()
	}
	l, joined, err := link.Enter(ctx, h.from, h.server, room, &join)
	if err != nil {
		h.refused(ctx, err)
		return nil, err
	}
	return &seat{l, joined, join}, nil
}

// read takes a seat's messages until it or the context ends, and returns their
// size. It calls phased, unless that is nil, with each whole frame's phase.
func (h *hog) read(ctx context.Context, s *seat, phased func(protocol.Phase)) (size int) {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { s.Close() })()
	for {
		message, _, err := s.Receive()
		if err != nil {
			return size
		}
		size += len(message)
		if _, phase, isFrame := link.Glance(message); isFrame && phased != nil {
			phased(phase)
		} else if bytes.HasPrefix(message, []byte(`{"type":"error"`)) {
			decoded, _ := protocol.Decode(message)
			if refusal, ok := decoded.(*protocol.Error); ok {
				h.refused(ctx, refusal)
			}
		}
	}
}

// stay keeps a seat by staying connected.
func (h *hog) stay(ctx context.Context, s *seat) { h.read(ctx, s, nil) }

// renew keeps a seat without using up a connection, by taking it back now and then.
func (h *hog) renew(ctx context.Context, s *seat) {
	for s.Close(); load.Sleep(ctx, renewEvery) == nil; s.Close() {
		var err error
		if s, err = h.enter(ctx, "", protocol.Join{Token: s.join.Token, Resume: s.joined.Resume}); err != nil {
			return
		}
		h.got("seats renewed", 1)
	}
}

// A shape is one way to ask for a room.
type shape struct {
	about string
	join  protocol.Join
}

// fill keeps up to count rooms in use, and replaces those that end. When one
// shape is refused it tries the next, so that smaller rooms take what is left.
func (h *hog) fill(ctx context.Context, count int, shapes []shape, use func(ctx context.Context, n int, s *seat)) {
	inUse := make(chan struct{}, count)
	for made, next := 0, 0; ; {
		select {
		case inUse <- struct{}{}:
		case <-ctx.Done():
			return
		}
		join := shapes[next].join
		join.Steps = made%2 == 0 // whole frames cost the server more
		s, err := h.enter(ctx, load.NewRoomName(), join)
		if err == nil {
			h.got(shapes[next].about, 1)
			n := made
			made++
			h.workers.Go(func() {
				use(ctx, n, s)
				<-inUse
			})
			continue
		}
		<-inUse
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.CodeTooManyRooms {
			next = (next + 1) % len(shapes)
		}
		if load.Sleep(ctx, retryEvery) != nil {
			return
		}
	}
}

// every calls do at an interval, or as often as it can, until the context ends.
func every(ctx context.Context, interval time.Duration, do func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		do()
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}
