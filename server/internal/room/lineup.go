package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// A lineup is who plays what. It keeps the roster's seats and the match's snakes
// in step, and fills the room with bots.
type lineup struct {
	rules  match.Rules
	roster *roster.Roster
	round  round
	// pending says that only watchers have come, so the rules are still open.
	pending bool
	// chosen says that the host picked the mode here, so that even an endless one
	// waits until people are ready.
	chosen bool
	// changed says that something besides a tick has happened since the last frame.
	changed bool
	// retiring holds the rivals who give their seats to others at their next crash.
	retiring []*roster.Seat
}

func (l *lineup) situation(current phase, now time.Time) situation {
	s := situation{people: l.roster.People(), present: l.roster.Present()}
	if !current.running() {
		s.countLobby(l.roster.Seats(), now)
	}
	s.selfStarting = l.rules.Endless && !l.chosen && current != over && l.round.tick() == 0
	// Only someone who plays alone, and can steer, may take for ever over the first key.
	if current == waiting && s.people == 1 && l.round.match.Alive(l.roster.Seats().Host().ID) {
		s.awaitsKey = l.round.Attempt != "" || l.rules.WaitsForKey && len(l.round.match.Seated()) == 1
	}
	return s
}

func (s *situation) countLobby(seats roster.Seats, now time.Time) {
	for _, seat := range seats {
		s.strangers = s.strangers || seat.Matched
		if seat.Ready {
			s.ready++
		} else if !seat.BuiltIn && !seat.Away() && now.Sub(seat.SeenAt) >= idleAfter {
			s.idle++
		}
	}
}

func (l *lineup) clearRound() {
	l.round, l.retiring = round{roundFacts: roundFacts{Number: l.round.Number}}, nil
	l.fillWithBots()
}

func (l *lineup) startRound(random *rand.Rand, now time.Time) {
	l.clearRound()
	var ids []int
	for _, s := range l.roster.Seats() {
		if s.BuiltIn || s.Ready || l.rules.Endless {
			ids = append(ids, s.ID)
		}
		s.Ready = false
	}
	seed := random.Uint64()
	if fixed := l.rules.Options.Seed; fixed != nil {
		seed = uint64(*fixed) + uint64(l.round.Number)
	}
	m, err := match.New(l.rules, seed, ids)
	if err != nil {
		panic(err) // Resolve has checked that the board seats a full room
	}
	l.round = round{match: m, roundFacts: roundFacts{
		Number: l.round.Number + 1, ID: NewSecret(random), PlayedAt: now.UnixMilli(), Shared: l.roster.People() > 1,
	}}
	l.assignDrivers()
}

func (l *lineup) assignDrivers() {
	for _, s := range l.roster.Seats() {
		l.assignDriver(s, match.Player)
	}
}

// assignDriver says what steers the seat's snake: connected, if its person is.
func (l *lineup) assignDriver(s *roster.Seat, connected match.Driver) {
	switch m := l.round.match; {
	case m == nil:
	case s.BuiltIn:
		if m.SetDriver(s.ID, match.BuiltIn); s.Level > 0 {
			m.MakeRival(s.ID, s.Level)
		}
	case s.Away():
		m.SetDriver(s.ID, match.Absent)
	default:
		m.SetDriver(s.ID, connected)
	}
	l.changed = true
}

// seat adds a person, in the place of a bot if need be.
func (l *lineup) seat(who roster.Identity, profile roster.Profile) *roster.Seat {
	if n := len(l.roster.Seats()); n >= l.rules.MaxPlayers || l.seatsOpen() && n >= l.rules.Bots {
		l.removeWeakestBot()
	}
	l.round.Shared = l.round.running() && l.roster.People() > 0 || l.round.Shared
	s := l.roster.Seat(who)
	if s.Profile = profile; l.enterLate(s) {
		l.offerWeakerRival()
	}
	l.changed = true
	return s
}

// enterLate puts s into the running round, where the mode allows that.
func (l *lineup) enterLate(s *roster.Seat) bool {
	if !l.round.running() || !l.rules.LateEntry {
		return false
	}
	l.round.match.Join(s.ID)
	l.assignDriver(s, match.Player)
	return true
}

func (l *lineup) setReady(s *roster.Seat, ready bool) {
	s.Active = true
	if s.Ready != ready && !l.round.plays(s) {
		s.Ready, l.changed = ready && !l.enterLate(s), true
	}
}

// remove takes a seat away for good. Someone who keeps a place in the round
// still gets their result.
func (l *lineup) remove(s *roster.Seat) {
	if r := &l.round; r.running() {
		done := r.tick() > 0 && !s.BuiltIn && !r.savedBy(s, &l.rules)
		if r.match.Leave(s.Shown()) && done {
			r.Leavers = append(slices.Clip(r.Leavers), *s)
		}
	}
	l.roster.Remove(s)
	l.changed = true
}

// interrupt notes that play has stopped, which gives time to think.
func (l *lineup) interrupt() {
	if host := l.roster.Seats().Host(); host != nil && l.round.Breaks.tooMany(l.round.tick(), host.ID, l.rules.TickMS) {
		l.round.unrank(protocol.UnrankedPauses)
	}
}
