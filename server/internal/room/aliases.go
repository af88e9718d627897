package room

// recognize makes the entrant one person with whoever came by a token that has
// since been linked to theirs.
func (l *lineup) recognize(e *Entrant) {
	if len(e.Aliases) == 0 {
		return
	}
	isAlias := map[string]bool{}
	for _, alias := range e.Aliases {
		isAlias[alias] = true
	}
	merge := func(player *string) {
		if isAlias[*player] {
			*player = e.Player
		}
	}
	l.roster.Merge(merge)
	l.series.Merge(merge)
	merge(&l.round.LastSave.Player)
}
