package screen

import (
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// Check refuses flags that can't go together, with protocol.CodeBadOption.
func (c Config) Check(language text.Language) error {
	if problem := c.problem(); problem != nil {
		return explained{protocol.Errorf(protocol.CodeBadOption, "%v", problem), language.Explain(problem)}
	}
	return nil
}

func (c Config) problem() error {
	for _, number := range []struct {
		flag               string
		value, least, most int
	}{
		{"--seats", c.Seats, 1, protocol.MaxPlayers}, {"--rounds", c.Rounds, 1, protocol.MaxRounds}, {"--teams", c.Teams, 2, protocol.MaxTeams},
	} {
		switch {
		case number.value == 0:
		case number.value < number.least || number.value > number.most:
			return text.NewPhrase("flag.out_of_range", "flag", number.flag, "value", number.value, "least", number.least, "most", number.most)
		case c.Watch:
			return text.NewPhrase("flag.not_watching", "flag", number.flag)
		}
	}
	switch {
	case c.Second != "" && protocol.CleanName(c.Second) == "":
		return text.NewPhrase("flag.no_name")
	case c.Second != "" && c.Watch:
		return text.NewPhrase("flag.not_watching", "flag", "--second")
	case c.Mix && c.Rounds == 0:
		return text.NewPhrase("flag.needs", "flag", "--mix", "other", "--rounds")
	case c.Seats > 0 && c.Room == "":
		return text.NewPhrase("flag.needs", "flag", "--seats", "other", "--room")
	case c.Seats > 0 && c.Seats < c.Teams:
		return text.NewPhrase("flag.too_few_seats", "seats", c.Seats, "flag", "--teams", "least", c.Teams)
	case c.Seats == 1 && c.Second != "":
		return text.NewPhrase("flag.too_few_seats", "seats", c.Seats, "flag", "--second", "least", 2)
	}
	return nil
}

func (c Config) evening() evening { return evening{rounds: c.Rounds, teams: c.Teams, mix: c.Mix} }

func (c Config) skipsMenus() bool {
	return c.Room != "" || c.Mode != "" || c.Watch || c.Second != "" || c.evening().planned()
}

func (c Config) trip(where *places) trip {
	t := trip{find: c.Nearby, room: c.Room, second: protocol.CleanName(c.Second), fromFlags: true}
	t.join = protocol.Join{Mode: c.Mode, Speed: c.Speed, Watch: c.Watch}
	if c.evening().apply(&t.join.Options); c.Seats > 0 {
		t.join.Options.MaxPlayers = new(c.Seats)
	}
	if c.Room == "" && !c.Watch {
		t.find, t.own, t.join.Options.Private = where.ownGameServer(c.Mode), true, true
	}
	// A new evening may take over a room in which only last week's big screen is left.
	if c.Room != "" && (!c.evening().planned() || cutSecret.MatchString(c.Room)) {
		t.join.Intent = protocol.IntentExisting
	}
	t.public = c.Room != "" && (c.evening().planned() || c.Seats > 0 || c.Watch)
	return t
}

// ignoredBy reports whether a room plays something else than the flags asked for.
func (c Config) ignoredBy(f *protocol.Frame) bool {
	has := eveningOf(f)
	return c.Rounds > 0 && c.Rounds != has.rounds || c.Teams > 0 && c.Teams != has.teams || c.Mix && !has.mix || c.Seats > 0 && c.Seats != f.MaxPlayers
}
