package room

import (
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/series"
)

// scoreSeries adds the round that has just been concluded.
func (l *lineup) scoreSeries() {
	if l.rules.Rounds == 0 {
		return
	}
	removed := func(s *roster.Seat) bool { return l.roster.Seats().WithID(s.ID) == nil && l.roster.Banned(s.Who) }
	l.series.Score(l.round.Results, l.round.match.Winners(), slices.DeleteFunc(l.round.participants(l.roster), removed))
	l.series.Reclaim(l.roster.Seats())
	l.series.Decided = l.series.Played == l.rules.Rounds
}

// openSeriesRound comes before each round, and after a decided series begins a new one.
func (l *lineup) openSeriesRound() {
	if l.series.Held = false; l.series.Decided {
		l.series = series.Table{}
	}
}

func (l *lineup) shownSeries(current phase) *protocol.Series {
	if l.rules.Rounds == 0 {
		return nil
	}
	shown := l.series.Shown(l.rules.Rounds, l.roster.Seats())
	switch {
	case current.running():
		shown.Standings = nil // whoever takes no steps would get them on every tick
	case current == over:
		shown.Next = l.rules.NextMode()
	default:
		shown.Next = l.rules.Name
	}
	return shown
}

// rotateMode moves a mix on. It stays with the present mode if the next won't fit.
func (c *Core) rotateMode() {
	l := &c.lineup
	if !l.rules.Options.Mix {
		return
	}
	next, refusal := l.rules.Next(c.env.Maps)
	if refusal == nil && next.MaxPlayers >= len(l.roster.Seats()) && c.env.Keeper.Resize(next.Size()) == nil {
		l.rules = next
	}
}

// betweenRounds reports whether a series waits for its next round.
func (l *lineup) betweenRounds() bool { return l.series.UnderWay() && !l.round.running() }

func (l *lineup) holdSeries(s *roster.Seat, wanted *bool) *protocol.Error {
	refusal := l.checkHost(s)
	if refusal == nil {
		l.series.Held, l.changed = wanted == nil && !l.series.Held || wanted != nil && *wanted, true
	}
	return refusal
}

func (l *lineup) endSeries(s *roster.Seat) *protocol.Error {
	refusal := l.checkHost(s)
	if refusal == nil {
		l.series.Held, l.series.Decided, l.changed = false, true, true
		l.unready()
	}
	return refusal
}
