package text

// EveningLabels are the entries of the controls for a series and for teams.
func EveningLabels() []string {
	return []string{
		"series.confirm_end", "series.end", "series.enter_next", "series.hold", "series.line_count", "series.mix", "series.mix_note",
		"series.mixed", "series.new", "series.points", "series.release", "series.rounds", "series.rounds_note", "series.start_now",
		"team.arrange", "team.deal", "team.move_to", "team.note", "team.title", "team.yours", "team.you_win",
	}
}
