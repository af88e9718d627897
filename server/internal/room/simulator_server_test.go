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
	"snake.example/snake/server/internal/store"
)

// A simRound numbers a round however often it is restored or loaded. It is the
// simulator's own idea of "the same round", to hold the room's ids against.
type simRound int

// A simOutcome is what ranks once: a round, or one seat's run in the arena.
type simOutcome struct {
	round simRound
	seat  int
}

// A simEnding is what deserves one result: each go at an outcome has its own room.
type simEnding struct {
	simOutcome
	room string
}

type simRoundKey struct {
	room   string
	number int
}

// A simRoom is a room's Keeper and its way to the real archive, and the simulator's record of what it owes.
type simRoom struct {
	ledger
	sim     *sim
	name    string
	core    *Core
	ticks   int
	archive Archive
	// playedAt is when a turn was last sent in this game.
	playedAt time.Time
	// saved says that the running round may have been put by.
	saved bool

	number    int // the round's number in the room when current was given out
	current   simRound
	claims    map[int]*simClaim
	handed    map[simOutcome]Result
	replays   map[string]bool
	announced *protocol.Frame
	// series is as it was last seen between rounds, after seriesRound.
	series      *protocol.Series
	seriesRound int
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
	r.archive = SimArchive.New(s.disk, r.name, r.stored)
	s.rooms = append(s.rooms, r)
	return r
}

func (r *simRoom) env() Env {
	return Env{Keeper: r, Archive: r, Rand: r.sim.random, Maps: r.sim.maps, MaxWatchers: 2, Checkpoints: true}
}

func (r *simRoom) round() simRound {
	if number := r.core.lineup.round.Number; number != r.number {
		r.sim.named++
		r.number, r.current, r.playedAt, r.saved = number, simRound(r.sim.named), time.UnixMilli(r.core.lineup.round.PlayedAt), false
		r.sim.rounds[simRoundKey{r.name, number}] = r.current
	}
	return r.current
}

func (r *simRoom) adopt(core *Core, from *State, round simRound) {
	r.core, r.number, r.current = core, from.Round.Number, round
	r.playedAt, r.saved = time.UnixMilli(from.Round.PlayedAt), core.lineup.round.LastSave.ID != ""
	r.sim.rounds[simRoundKey{r.name, r.number}] = round
	for _, seat := range from.Roster.Seats {
		if !seat.BuiltIn {
			r.claims[seat.ID] = &simClaim{secretHash: seat.ResumeHash, cutAt: r.sim.now}
		}
	}
}

func (s *sim) read(data []byte) *State {
	read, err := DecodeState(data)
	if err != nil {
		s.failf("a stored room can't be read: %v", err)
	}
	return read
}

// boot restores every room that has a checkpoint.
func (s *sim) boot() {
	s.rooms = nil
	for _, name := range slices.Sorted(maps.Keys(s.disk.checkpoints)) {
		stored, r := s.read(s.disk.checkpoints[name]), s.newRoom(name)
		core, err := Restore(name, stored, r.env(), s.now)
		if err != nil {
			s.failf("room %s can't be restored: %v", name, err)
		}
		r.adopt(core, stored, s.rounds[simRoundKey{name, stored.Round.Number}])
		core.Wake(s.now)
		s.counts["restored"]++
	}
}

func (r *simRoom) Ticked(time.Duration) {
	r.ticks++
	r.sim.counts["ticks"]++
}

func (r *simRoom) Closed()         { r.archive.Closed() }
func (r *simRoom) Available() bool { return r.archive.Available() }

func (r *simRoom) Recorded(recording Recording) {
	r.replays[recording.ID] = true
	r.archive.Recorded(recording)
}

func (r *simRoom) Checkpointed(state *State, listing Listing) {
	r.round()
	r.archive.Checkpointed(state, listing)
}

func (r *simRoom) Rescued(save *Save) {
	r.capture(save)
	r.archive.Rescued(save)
}

// capture notes how far the game in a save had come.
func (r *simRoom) capture(save *Save) store.Save {
	stored, round := SimArchive.StoredSave(save), r.round()
	r.sim.disk.progress[simCaptureOf(stored)] = simProgress{round, r.core.lineup.round.tick(), r.playedAt}
	r.saved = true
	return stored
}

func (r *simRoom) Finished(result Result) {
	s, outcome := r.sim, simOutcome{round: r.round()}
	if _, seat, run := strings.Cut(result.Round, "/"); run {
		outcome.seat, _ = strconv.Atoi(seat)
	}
	if result.Replay != "" && !r.replays[result.Replay] {
		s.failf("a result came before its replay")
	}
	s.checkRun(result)
	if _, again := r.handed[outcome]; again {
		s.failf("room %s handed over %+v twice", r.name, outcome)
	}
	key, ending := simResultKey{result.Round, result.Attempt}, simEnding{outcome, r.name}
	if first, taken := s.disk.endings[key]; !taken {
		s.disk.poisoned[key] = s.oneIn(20)
	} else if first != ending {
		s.failf("the result of %+v is lost, since %+v has its id", ending, first)
	}
	r.handed[outcome], s.disk.endings[key] = result, ending
	s.owed = append(s.owed, ending)
	r.archive.Finished(result)
}

// stored passes an outcome on, and holds that bad news reaches the players.
func (r *simRoom) stored(round string, outcome Outcome) {
	if r.core.Ended() {
		return
	}
	r.core.Stored(round, outcome, r.sim.now)
	for _, claim := range r.claims {
		if claim.link == nil || outcome != Delayed && outcome != Dropped {
			continue
		}
		if !slices.ContainsFunc(claim.link.unread, func(p Packet) bool { return strings.Contains(string(p.Text), string(protocol.CodeNotStored)) }) {
			r.sim.failf("a result is not stored, and a player was not told")
		}
		r.sim.counts["players warned"]++
	}
}
