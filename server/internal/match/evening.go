package match

import (
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// checkEvening refuses a series, a mix or teams that could never be played.
func (r *Rules) checkEvening() *protocol.Error {
	switch {
	case r.Endless && (r.Rounds > 0 || r.Options.Mix):
		return clash(protocol.ReasonEndlessSeries,
			"The mode %s never ends, so it can't be played as a series. Choose another mode, or no rounds.", r.Name)
	case r.Endless && r.Teams > 0:
		return clash(protocol.ReasonEndlessTeams,
			"The mode %s never ends, so no team could win it. Choose another mode, or no teams.", r.Name)
	case r.Speed == protocol.Rising && r.Options.Mix:
		return clash(protocol.ReasonRisingMix, "The modes of a mix have no rising speed. Choose easy, normal or hard, or no mix.")
	case r.Teams > r.MaxPlayers:
		return clash(protocol.ReasonSeatsForTeams,
			"There are too few players for %d teams: this room seats %d. Choose fewer teams, or more seats.", r.Teams, r.MaxPlayers)
	}
	return nil
}

// Together reports whether everyone seated plays each round from its start, as
// points and teams call for.
func (r *Rules) Together() bool { return r.Rounds > 0 || r.Teams > 0 }

// TakesLateComers reports whether a newcomer enters the running round.
func (r *Rules) TakesLateComers() bool { return r.LateEntry && !r.Together() }

// EvensTeams reports whether bots make the teams the same size.
func (r *Rules) EvensTeams() bool { return r.Teams > 0 && r.Options.Bots == nil && r.Bots > 0 }

// MostBots is how many a room may have.
func (r *Rules) MostBots() int {
	if r.EvensTeams() {
		return r.Bots + r.Teams
	}
	return r.Bots
}

// NextMode is the mode of the round after this one. A mix goes through those in
// which people race each other to an end.
func (r *Rules) NextMode() string {
	if !r.Options.Mix {
		return r.Name
	}
	modes := slices.DeleteFunc(engine.Modes(), func(m engine.Mode) bool { return m.Solo || m.Endless || m.Lockstep })
	i := slices.IndexFunc(modes, func(m engine.Mode) bool { return m.Name == r.Name })
	return modes[(i+1)%len(modes)].Name
}

// Next returns the rules for NextMode.
func (r *Rules) Next(maps []engine.Map) (Rules, *protocol.Error) {
	return Resolve(r.NextMode(), r.Speed, r.Options, maps)
}

// target is the score that wins, for teams of up to that size. In a mix, the
// option is only for the modes that have one.
func (r *Rules) target(largestTeam int) int {
	own := r.preset().Settings.Target
	if r.Options.Mix && own == 0 {
		return 0
	}
	return valueOr(r.Options.Target, jointTarget(own, largestTeam))
}
