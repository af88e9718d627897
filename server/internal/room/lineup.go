package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/series"
)

// A lineup is who plays what. It keeps the roster's seats and the match's snakes
// in step, and fills the room with bots.
type lineup struct {
	rules  match.Rules
	roster *roster.Roster
	round  round
	series series.Table
	// arranged says that the host has put someone in a team.
	arranged bool
	// pending says that only watchers have come, so the rules are still open.
	pending bool
	// provisional says that a big screen was waiting here, and that those who have come
	// since have neither chosen a game nor played one. Its owner may be yet to come.
	provisional bool
	// chosen says that the host picked the mode here, so that even an endless one
	// waits until people are ready.
	chosen bool
	// changed says that something besides a tick has happened since the last frame.
	changed bool
	// retiring holds the rivals who give their seats to others at their next crash.
	retiring []*roster.Seat
	// obeyed is the number of the last of the server's orders that the room has carried out.
	obeyed int64
}

func (l *lineup) situation(current phase, now time.Time) situation {
	s := situation{people: l.roster.People(), present: l.roster.Present()}
	if !current.running() {
		s.countLobby(l.roster.Seats(), now)
		s.between, s.held = l.series.UnderWay(), l.series.Held
		s.stuck = l.tooFew() != nil || l.awaitsHost()
	}
	s.sparring = current == paused && l.sparring()
	s.selfStarting = l.rules.Endless && !l.chosen && current != over && l.round.tick() == 0
	// Only someone who plays alone, and can steer, may take for ever over the first key.
	if current == waiting && s.people == 1 && l.round.match.Alive(l.roster.Seats().Host().ID) {
		s.awaitsKey = l.round.Attempt != "" || l.rules.WaitsForKey && len(l.round.match.Seated()) == 1
	}
	return s
}

// awaitsHost keeps the first few who come from starting a series without the rest.
func (l *lineup) awaitsHost() bool {
	host := l.roster.Seats().Host()
	return l.rules.Rounds > 0 && !l.series.UnderWay() && host != nil && !host.Ready && !host.Away()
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

func (l *lineup) unready() {
	for _, s := range l.roster.Seats() {
		s.Ready = false
	}
}

// rulesFor returns the rules of a round for those seats.
func (l *lineup) rulesFor(players roster.Seats) match.Rules {
	_, largest := teamsOf(players)
	return l.rules.Fitted(len(players), largest)
}

// shownRules are those of the round, or in a lobby of the one that is to come.
func (l *lineup) shownRules() *match.Rules {
	if l.round.match != nil {
		return l.round.match.Rules()
	}
	return new(l.rulesFor(l.roster.Seats()))
}

func (l *lineup) startRound(random *rand.Rand, now time.Time) {
	l.clearRound()
	l.openSeriesRound()
	l.rules.Deal(calendar.DayOf(now))
	l.provisional = false
	var players roster.Seats
	var ids []int
	for _, s := range l.roster.Seats() {
		if s.BuiltIn || s.Ready || l.rules.Endless || l.rules.Together() {
			players, ids = append(players, s), append(ids, s.ID)
		}
	}
	l.unready()
	seed := random.Uint64()
	if fixed := l.rules.Options.Seed; fixed != nil {
		seed = uint64(*fixed) + uint64(l.round.Number)
	}
	teams, _ := teamsOf(players)
	m, err := match.NewInTeams(l.rulesFor(players), seed, ids, teams)
	if err != nil {
		panic(err) // Resolve has checked that the board seats a full room
	}
	l.round = round{match: m, roundFacts: roundFacts{
		Number: l.round.Number + 1, ID: NewSecret(random), PlayedAt: now.UnixMilli(), Shared: l.roster.People() > 1,
		Crowded: len(ids) > l.rules.RankedSeats(),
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
func (l *lineup) seat(e *Entrant) *roster.Seat {
	if n := len(l.roster.Seats()); n >= l.rules.MaxPlayers || l.seatsOpen() && n >= l.rules.Bots && !l.rules.EvensTeams() {
		l.removeWeakestBot()
	}
	l.round.Shared = l.round.running() && l.roster.People() > 0 || l.round.Shared
	s := l.roster.Seat(e.who())
	l.series.Reclaim(l.roster.Seats())
	// A bot in play keeps its colour.
	if seats := l.roster.Seats(); e.Color != nil && (!l.round.running() || seats.WithColor(*e.Color) == nil) {
		seats.Paint(s, *e.Color)
	}
	if s.Profile = e.profile(); l.enterLate(s) {
		l.offerWeakerRival()
	}
	l.changed = true
	return s
}

// enterLate puts s into the running round, where the mode allows that.
func (l *lineup) enterLate(s *roster.Seat) bool {
	m := l.round.match
	if !l.round.running() || !l.rules.TakesLateComers() || !s.BuiltIn && len(m.Seated()) >= m.Rules().Capacity() {
		return false
	}
	m.Join(s.ID)
	l.round.Crowded = l.round.Crowded || len(m.Seated()) > l.rules.RankedSeats()
	l.assignDriver(s, match.Player)
	return true
}

// setReady stands even if it is refused, which tells the last who gets ready why
// nothing starts.
func (l *lineup) setReady(s *roster.Seat, ready bool) *protocol.Error {
	s.Active = true
	if s.Ready != ready && !l.round.plays(s) {
		s.Ready, l.changed = ready && !l.enterLate(s), true
	}
	if l.roster.Seats().Count(func(s *roster.Seat) bool { return s.Ready }) < l.roster.Present() {
		return nil
	}
	return l.tooFew()
}

func (l *lineup) paint(s *roster.Seat, color int) *protocol.Error {
	if refusal := CheckColor(color); refusal != nil {
		return refusal
	}
	switch seats := l.roster.Seats(); {
	case l.round.running():
		return notAllowed("A colour can be changed only between rounds.")
	case !seats.Paint(s, color):
		return protocol.Errorf(protocol.CodeColorTaken, "%s has that colour. Pick another.", seats.WithColor(color).Name)
	}
	l.changed = true
	return nil
}

// CheckColor refuses a colour that can't be chosen.
func CheckColor(color int) *protocol.Error {
	if color >= 0 && color < protocol.Colors {
		return nil
	}
	return protocol.Errorf(protocol.CodeBadOption, "There is no color %d. Choose one from 0 to %d.", color, protocol.Colors-1)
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
	if r := &l.round; r.match != nil && r.match.Has(s.ID) {
		r.cast(roster.Role{ID: s.ID, Who: s.Who})
	}
	if l.roster.Remove(s); s.BuiltIn {
		l.series.Remove(s.ID)
	}
	l.changed = true
}

// interrupt notes that play has stopped, which gives time to think.
func (l *lineup) interrupt() {
	if host := l.roster.Seats().Host(); host != nil && l.round.Breaks.tooMany(l.round.tick(), host.ID, l.round.match.Period()) {
		l.round.unrank(protocol.UnrankedPauses)
	}
}
