package room

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/protocol"
)

// A simRound numbers a round however often it is restored or loaded. It is the
// simulator's own idea of "the same round", to hold the room's ids against.
type simRound int

type simStored struct {
	state *State
	round simRound
}

// A simOutcome is what deserves one result: a round, or one seat's run in the arena.
type simOutcome struct {
	round simRound
	seat  int
}

// A simDisk takes writes in order and some time later. Like the store, it keeps
// the first result under each id.
type simDisk struct {
	queue       []func()
	checkpoints map[string]simStored
	results     map[string]simOutcome
	stored      map[simOutcome]bool
}

func newSimDisk() simDisk {
	return simDisk{checkpoints: map[string]simStored{}, results: map[string]simOutcome{}, stored: map[simOutcome]bool{}}
}

func (d *simDisk) write(n int) {
	n = max(0, min(n, len(d.queue)))
	for _, write := range d.queue[:n] {
		write()
	}
	d.queue = d.queue[n:]
}

// A simRoom is a room's Keeper, and the simulator's record of what it owes.
type simRoom struct {
	ledger
	sim   *sim
	name  string
	core  *Core
	ticks int

	number  int // the round's number in the room when current was given out
	current simRound
	claims  map[int]*simClaim
	handed  map[simOutcome]Result
	replays map[string]bool
}

// A simClaim is a person's right to a seat.
type simClaim struct {
	secretHash string
	link       *simLink // nil while the seat is held
	cutAt      time.Time
	// owed is set while the seat has a score in a round without an end.
	owed bool
	// unused is set for a seat that a full room may give to a newcomer.
	unused bool
}

func (c *simClaim) expired(now time.Time) bool {
	return c.link == nil && now.Sub(c.cutAt) >= protocol.SeatHold
}

func (s *sim) newRoom(name string) *simRoom {
	s.named++
	r := &simRoom{
		sim: s, name: cmp.Or(name, fmt.Sprint("room", s.named)),
		claims: map[int]*simClaim{}, handed: map[simOutcome]Result{}, replays: map[string]bool{},
	}
	s.rooms = append(s.rooms, r)
	return r
}

func (r *simRoom) env() Env {
	return Env{Keeper: r, Archive: r, Rand: r.sim.random, Maps: r.sim.maps, MaxWatchers: 2, Checkpoints: true}
}

func (r *simRoom) round() simRound {
	if number := r.core.lineup.round.Number; number != r.number {
		r.sim.named++
		r.number, r.current = number, simRound(r.sim.named)
	}
	return r.current
}

func (r *simRoom) adopt(core *Core, from simStored) {
	r.core, r.number, r.current = core, from.state.Round.Number, from.round
	for _, seat := range from.state.Roster.Seats {
		if !seat.BuiltIn {
			r.claims[seat.ID] = &simClaim{secretHash: seat.ResumeHash, cutAt: r.sim.now}
		}
	}
}

func (s *sim) reread(state *State) *State {
	read, err := DecodeState(state.Encode())
	if err != nil {
		s.failf("a stored room can't be read: %v", err)
	}
	return read
}

// boot restores every room that has a checkpoint.
func (s *sim) boot() {
	s.rooms = nil
	for _, name := range slices.Sorted(maps.Keys(s.disk.checkpoints)) {
		stored, r := s.disk.checkpoints[name], s.newRoom(name)
		core, err := Restore(name, s.reread(stored.state), r.env(), s.now)
		if err != nil {
			s.failf("room %s can't be restored: %v", name, err)
		}
		r.adopt(core, stored)
		core.Wake(s.now)
		s.counts["restored"]++
	}
}

func (r *simRoom) later(write func()) { r.sim.disk.queue = append(r.sim.disk.queue, write) }

func (r *simRoom) Recorded(rec Recording) { r.replays[rec.ID] = true }
func (r *simRoom) Abandoned()             { r.later(func() { delete(r.sim.disk.checkpoints, r.name) }) }

func (r *simRoom) Ticked(time.Duration) {
	r.ticks++
	r.sim.counts["ticks"]++
}

func (r *simRoom) Checkpointed(state *State, _ Listing) {
	stored := simStored{state, r.round()}
	r.later(func() { r.sim.disk.checkpoints[r.name] = stored })
}

func (r *simRoom) Finished(result Result) {
	s, outcome := r.sim, simOutcome{round: r.round()}
	if _, seat, run := strings.Cut(result.Round, "/"); run {
		outcome.seat, _ = strconv.Atoi(seat)
	} else if result.Replay != "" && !r.replays[result.Replay] {
		s.failf("a result came before its replay")
	}
	if _, again := r.handed[outcome]; again {
		s.failf("room %s handed over %+v twice", r.name, outcome)
	}
	r.handed[outcome] = result
	r.later(func() {
		switch first, taken := s.disk.results[result.Round]; {
		case taken && first != outcome:
			s.failf("the result of %+v is lost, since %+v has its id", outcome, first)
		case taken:
			s.counts["results repeated"]++
		case s.disk.stored[outcome]:
			s.failf("the result of %+v is stored twice", outcome)
		default:
			s.disk.results[result.Round], s.disk.stored[outcome] = outcome, true
			s.counts["results stored"]++
		}
	})
}
