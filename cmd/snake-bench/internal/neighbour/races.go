package neighbour

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/cmd/snake-bench/internal/link"
	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/protocol"
)

const (
	// One race has too few ticks for a 99th percentile, so several run at once.
	raceCount = 8
	raceTick  = 120 * time.Millisecond
	// raceTarget ends a round every few seconds, so that there are results to time.
	raceTarget = 5
)

// Races are plain races, each of one person and three bots, played round after round.
type Races struct {
	server client.Server

	mu      sync.Mutex
	rounds  []*round
	failure error
}

// StartRaces plays from the system's own loopback address until the context ends.
func StartRaces(ctx context.Context, server string) (*Races, error) {
	address, err := client.ParseAddress(server)
	if err != nil {
		return nil, err
	}
	r := &Races{server: client.Server{Address: address}}
	for range raceCount {
		token := rand.Text()
		l, err := r.enter(ctx, token, protocol.Options{Private: true, Countdown: new(0), Target: new(raceTarget)})
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { l.Close() })
		go func() {
			err := r.play(ctx, l, token)
			r.mu.Lock()
			defer r.mu.Unlock()
			r.failure = fmt.Errorf("a race lost its connection: %w", err)
		}()
		if err := load.Sleep(ctx, raceTick/raceCount); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// enter makes a race, and gets ready.
func (r *Races) enter(ctx context.Context, token string, options protocol.Options) (*link.Link, error) {
	join := &protocol.Join{Name: "neighbour", Mode: "race", Options: options, Token: token, Steps: true, Extended: true, Timing: true}
	l, _, err := link.Enter(ctx, nil, r.server.Address.URL(), load.NewRoomName(), join)
	if err == nil {
		l.Send(protocol.Encode(&protocol.Ready{}))
	}
	return l, err
}

func (r *Races) play(ctx context.Context, l *link.Link, token string) error {
	circle := [...]protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}
	var current *round
	var tick int64
	for finished := 0; ; {
		message, isText, err := l.Receive()
		if err != nil {
			return err
		}
		next, phase, isFrame := tick+1, protocol.PhasePlaying, true
		if isText {
			next, phase, isFrame = link.Glance(message)
		}
		if !isFrame || current != nil && next == tick || current == nil && phase != protocol.PhasePlaying {
			continue
		}
		tick = next
		r.mu.Lock()
		if current == nil {
			current = &round{}
			r.rounds = append(r.rounds, current)
		}
		current.ticks = append(current.ticks, arrival{tick, l.Arrived()})
		if phase == protocol.PhaseOver {
			current.endedAt = l.Arrived()
		}
		r.mu.Unlock()
		if phase == protocol.PhaseOver {
			finished++
			go r.awaitResult(ctx, token, finished, current)
			current = nil
			l.Send(protocol.Encode(&protocol.Ready{}))
		} else if tick%4 == 0 {
			l.Send(protocol.Encode(&protocol.Turn{Dir: circle[tick/4%4], Tick: int(tick) + 2}))
		}
	}
}

// awaitResult notes when a player's history has so many games. It asks less and
// less often, so that late results don't use up the address's requests.
func (r *Races) awaitResult(ctx context.Context, token string, games int, ended *round) {
	server := r.server
	server.Token = token
	for pause := 5 * time.Millisecond; ; pause += pause / 4 {
		if history, err := server.History(ctx, client.Page{Limit: 1}); err == nil && history.Total >= games {
			r.mu.Lock()
			defer r.mu.Unlock()
			ended.storedAt = time.Now()
			return
		}
		if load.Sleep(ctx, pause) != nil {
			return
		}
	}
}

// Lateness returns the 99th percentile of how late the ticks since then arrived.
func (r *Races) Lateness(since time.Time) (time.Duration, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var all []time.Duration
	for _, round := range r.rounds {
		for i, late := range round.lateness() {
			if round.ticks[i].at.After(since) {
				all = append(all, late)
			}
		}
	}
	if len(all) == 0 {
		return time.Since(since), r.failure
	}
	slices.Sort(all)
	return all[len(all)*99/100], r.failure
}

// Results says how long the rounds that ended within a span took to be stored.
type Results struct {
	Ended, Stored int
	// Slowest counts one that is not stored yet with its wait so far.
	Slowest time.Duration
}

// Results looks at the rounds that ended between two moments.
func (r *Races) Results(from, to time.Time) (results Results) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, round := range r.rounds {
		if round.endedAt.Before(from) || round.endedAt.After(to) {
			continue
		}
		results.Ended++
		until := time.Now()
		if !round.storedAt.IsZero() {
			results.Stored++
			until = round.storedAt
		}
		results.Slowest = max(results.Slowest, until.Sub(round.endedAt))
	}
	return results
}

// Newcomer makes one more race and saves it, which fails if the server has no
// room or no storage left for others.
func (r *Races) Newcomer(ctx context.Context) error {
	l, err := r.enter(ctx, rand.Text(), protocol.Options{Private: true})
	if err != nil {
		return err
	}
	defer l.Close()
	defer context.AfterFunc(ctx, func() { l.Close() })()
	l.Send(protocol.Encode(&protocol.Save{}))
	for {
		message, _, err := l.Receive()
		if err != nil {
			return fmt.Errorf("a save got no answer: %w", err)
		}
		switch answer, _ := protocol.Decode(message); answer := answer.(type) {
		case *protocol.Saved:
			return nil
		case *protocol.Error:
			return answer
		}
	}
}
