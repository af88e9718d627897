package room

import (
	"slices"

	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/roster"
)

// seatsOpen reports whether bots can come and go without spoiling a round or
// its standings.
func (l *lineup) seatsOpen() bool {
	return l.round.match == nil && !l.pending || l.rules.TakesLateComers() && l.round.running()
}

// fillWithBots adds or removes bots until the room has the snakes it wants.
func (l *lineup) fillWithBots() {
	if !l.changed || !l.seatsOpen() {
		return
	}
	snakes := l.roster.People() + l.wantedBots()
	for len(l.roster.Seats()) > snakes {
		l.removeWeakestBot()
	}
	for len(l.roster.Seats()) < snakes {
		l.roster.SeatBot()
	}
	l.levelRivals()
	l.dealAnew(builtIn)
	for _, s := range l.roster.Seats() {
		if s.BuiltIn && l.round.running() && !l.round.match.Has(s.ID) {
			l.enterLate(s)
		}
	}
}

// removeWeakestBot removes the bot that will be missed least, if there is any.
func (l *lineup) removeWeakestBot() {
	var weakest *roster.Seat
	strength := func(s *roster.Seat) int {
		if m := l.round.match; m != nil && m.Alive(s.ID) {
			return m.Game().Snake(s.ID).Score()
		}
		return -1
	}
	for _, s := range slices.Backward(l.roster.Seats()) {
		if s.BuiltIn && (weakest == nil || strength(s) < strength(weakest)) {
			weakest = s
		}
	}
	if weakest != nil {
		l.remove(weakest)
	}
}

// wantedLevels returns the level that each of the room's bots should have, the
// weakest first, or nothing if they are no rivals.
func (l *lineup) wantedLevels() []int {
	var people []rating.Rating
	for _, s := range l.roster.Seats() {
		if !s.BuiltIn {
			people = append(people, s.Profile.Current())
		}
	}
	switch bots := len(l.roster.Seats()) - len(people); {
	case !l.rules.Rivals || bots == 0:
		return nil
	case l.rules.RivalLevel > 0:
		return slices.Repeat([]int{l.rules.RivalLevel}, bots)
	default:
		return rating.Rivals(people, bots, &l.rules.Settings)
	}
}

// compareLevels returns the wanted levels that no rival in play has, and the
// rivals in play whose level is not wanted.
func (l *lineup) compareLevels() (missing []int, spare []*roster.Seat) {
	missing = l.wantedLevels()
	for _, s := range l.roster.Seats() {
		if !s.BuiltIn || !l.round.plays(s) {
			continue
		}
		if i := slices.Index(missing, s.Level); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else if s.Level > 0 {
			spare = append(spare, s)
		}
	}
	return missing, spare
}

// levelRivals gives a level to each bot that is not in play yet. Those in play
// keep theirs, so that a win against them is real.
func (l *lineup) levelRivals() {
	missing, _ := l.compareLevels()
	for _, s := range l.roster.Seats() {
		if !s.BuiltIn || l.round.plays(s) {
			continue
		}
		if s.Level = 0; len(missing) > 0 {
			s.Level, missing = missing[0], missing[1:]
		}
	}
}

// offerWeakerRival makes way for a bot that a late-comer can beat, if there is none.
func (l *lineup) offerWeakerRival() {
	wanted := l.wantedLevels()
	if len(wanted) > 0 && l.roster.Seats().Find(func(s *roster.Seat) bool { return s.BuiltIn && s.Level <= wanted[0] }) == nil {
		l.removeWeakestBot()
	}
}

// replaceRetired lets rivals go where nobody sees them vanish.
func (l *lineup) replaceRetired() {
	l.retiring = slices.DeleteFunc(l.retiring, func(s *roster.Seat) bool {
		if l.round.match.Alive(s.ID) {
			return false
		}
		if l.round.match.Has(s.ID) {
			l.remove(s)
		}
		return true
	})
	l.fillWithBots()
}
