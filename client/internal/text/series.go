package text

import (
	"slices"

	"snake.example/snake/protocol"
)

// Rounds names a choice of rounds, where 0 is no series.
func (l Language) Rounds(count int) string {
	if count == 0 {
		return l.Say("series.one_round")
	}
	return l.Say("series.rounds_count", "count", count)
}

// SeriesProgress says how far a series has come. It is empty outside one.
func (l Language) SeriesProgress(f *protocol.Frame) string {
	switch s := f.Series; {
	case s == nil:
		return ""
	case len(s.Champions) > 0:
		return l.Say("series.final")
	case f.Phase == protocol.PhaseLobby && s.Played == 0:
		return l.Rounds(s.Rounds)
	case f.Phase == protocol.PhaseLobby || f.Phase == protocol.PhaseOver:
		return l.Say("series.after_round", "round", s.Played, "rounds", s.Rounds)
	default:
		return l.Say("series.round_of", "round", s.Played+1, "rounds", s.Rounds)
	}
}

// NextRound says what a series that is between rounds goes on with, and when.
func (l Language) NextRound(f *protocol.Frame) string {
	switch s := f.Series; {
	case s == nil || len(s.Champions) > 0:
		return ""
	case s.Held:
		return l.Say("series.held")
	case s.Next == "":
		return ""
	case f.Countdown > 0:
		return l.Say("series.next_in", "mode", l.Mode(s.Next), "seconds", f.Countdown)
	default:
		return l.Say("series.next", "mode", l.Mode(s.Next))
	}
}

// Champion announces who has won a series, to the player whose snake is you.
func (l Language) Champion(s *protocol.Series, you int) string {
	var names []string
	for _, team := range s.Teams {
		if team.Place == 1 {
			names = append(names, l.Team(team.Team))
		}
	}
	for _, row := range s.Standings {
		if len(s.Teams) == 0 && slices.Contains(s.Champions, row.ID) {
			names = append(names, row.Name)
		}
	}
	switch {
	case len(names) == 0:
		return l.Say("series.final")
	case len(names) > 1:
		return l.Say("series.champions", "names", l.List(names))
	case len(s.Teams) == 0 && slices.Contains(s.Champions, you):
		return l.Say("series.you_champion")
	}
	return l.Say("series.champion", "name", names[0])
}

// TieBreak says what decided a series, or nothing if points did.
func (l Language) TieBreak(by protocol.TieBreak) string {
	switch by {
	case protocol.TieBreakWins:
		return l.Say("series.tie_break_wins")
	case protocol.TieBreakLatest:
		return l.Say("series.tie_break_latest")
	}
	return ""
}

// InLine tells a watcher their place in the line for a seat, counted from 1.
func (l Language) InLine(place int) string {
	if place == 1 {
		return l.Say("series.next_in_line")
	}
	return l.Say("series.in_line", "place", place)
}
