package text

import (
	"strconv"

	"snake.example/snake/protocol"
)

// Merit writes what a list ranks by. Points are a bare number, and so is a unit
// that only a newer server knows.
func (l Language) Merit(merit int, unit protocol.Unit) string {
	switch unit {
	case protocol.UnitSeconds:
		return l.Say("merit.seconds", "number", merit)
	case protocol.UnitTicks:
		return l.Say("merit.ticks", "count", merit)
	}
	return strconv.Itoa(merit)
}

// Unranked says in a few words why a game is unranked, or else only that it is.
func (l Language) Unranked(reason protocol.Unranked) string {
	return l.named("unranked", string(reason), l.Say("scores.unranked"))
}

// UnrankedNotice says in a sentence that the running game is unranked, and why.
func (l Language) UnrankedNotice(reason protocol.Unranked) string {
	if reason == protocol.UnrankedPractice {
		return l.Say("game.practice")
	}
	return l.Say("game.unranked", "reason", l.Unranked(reason))
}

// RaceTime writes how long a race took, to a tenth of a second.
func (l Language) RaceTime(millis int) string {
	return l.Say("merit.seconds", "number", strconv.FormatFloat(float64(millis)/1000, 'f', 1, 64))
}
