package text

import "snake.example/snake/protocol"

// A Bonus is one line of a legend.
type Bonus struct{ Kind, Name, Effect string }

// Bonuses says what each kind of bonus does.
func (l Language) Bonuses(worth protocol.Bonuses) []Bonus {
	return []Bonus{
		{protocol.FoodGolden, l.Say("bonus.golden"), l.Say("bonus.golden_does", "points", worth.GoldenPoints)},
		{protocol.FoodShield, l.Say("bonus.shield"), l.Say("bonus.shield_does")},
		{protocol.FoodGhost, l.Say("bonus.ghost"), l.Say("bonus.ghost_does")},
	}
}

// Held names the bonuses that a living snake holds.
func (l Language) Held(f *protocol.Frame, s *protocol.Snake) (held []string) {
	if s.Shield {
		held = append(held, l.Say("bonus.shield"))
	}
	if s.GhostUntil > 0 {
		held = append(held, l.Say("bonus.ghost_left", "seconds", max((s.GhostUntil-f.Tick)*f.TickMS+999, 1000)/1000))
	}
	return held
}
