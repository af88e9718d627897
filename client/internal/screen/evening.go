package screen

import (
	"slices"
	"strings"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// usualRounds is what a game night begins with.
const usualRounds = 5

// An evening is a choice of a series and of teams. The zero one has neither.
type evening struct {
	rounds, teams int
	mix           bool
}

func eveningOf(f *protocol.Frame) evening {
	e := evening{teams: f.Teams, mix: f.Mix}
	if f.Series != nil {
		e.rounds = f.Series.Rounds
	}
	return e
}

func (e evening) planned() bool { return e.rounds > 0 || e.teams > 0 }

func (e evening) mixed() bool { return e.mix && e.rounds > 0 }

func (e evening) apply(options *protocol.Options) {
	if e.rounds > 0 {
		options.Rounds, options.Mix = new(e.rounds), e.mix
	}
	if e.teams > 0 {
		options.Teams = new(e.teams)
	}
}

// amend adds to setup what differs from how things are.
func (e evening) amend(setup *protocol.Setup, present evening) {
	if e.rounds != present.rounds {
		setup.Rounds = new(e.rounds)
	}
	if e.mixed() != present.mixed() {
		setup.Mix = new(e.mixed())
	}
	if e.teams != present.teams {
		setup.Teams = new(e.teams)
	}
}

// items offers a mix only once there is a series.
func (e *evening) items(a *App) []ui.Item {
	lang, counts := a.language(), []int{0, 3, usualRounds, 7, 10, 15, 20, protocol.MaxRounds}
	if at, listed := slices.BinarySearch(counts, e.rounds); !listed {
		counts = slices.Insert(counts, at, e.rounds)
	}
	items := []ui.Item{ui.Choice("evening/rounds", a.say("series.rounds"), e.rounds, counts, lang.Rounds, func(rounds int) { e.rounds = rounds })}
	if e.rounds > 0 {
		items = append(items, a.toggle("evening/mix", a.say("series.mix"), e.mix, func(mix bool) { e.mix = mix }))
	}
	return append(items, ui.Choice("evening/teams", a.say("team.title"), e.teams, []int{0, 2, 3, protocol.MaxTeams}, lang.Teams, func(teams int) { e.teams = teams }))
}

// eveningNote explains the item of that name, if it is one of these.
func eveningNote(lang text.Language, item string) string {
	switch strings.TrimPrefix(item, "evening/") {
	case "rounds":
		return lang.Say("series.rounds_note")
	case "mix":
		return lang.Say("series.mix_note")
	case "teams":
		return lang.Say("team.note")
	}
	return ""
}
