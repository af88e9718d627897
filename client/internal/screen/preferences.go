package screen

import (
	"errors"
	"slices"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// loadSettings returns what is wrong with the file, or "". That is also
// printed at the end, where it stays in view while the file is put right.
func (a *App) loadSettings() string {
	var problems []settings.Problem
	a.settings, problems = settings.Load(a.SettingsFile)
	if len(problems) == 0 {
		return ""
	}
	lines := []string{a.say("settings_file.has_problem", "file", a.SettingsFile)}
	for _, p := range problems {
		lines = append(lines, p.In(a.language()))
	}
	a.farewell = append(a.farewell, strings.Join(lines, "\n"))
	return strings.Join(lines, "\n")
}

// change holds at once, whether or not it can be kept.
func (a *App) change(change func(*settings.Settings)) {
	if change(&a.settings); a.SettingsFile == "" {
		return
	}
	err := settings.Update(a.SettingsFile, change)
	if p, ok := errors.AsType[settings.Problem](err); ok {
		err = p.Phrase
	}
	if err != nil {
		a.warn(a.say("settings_file.not_kept", "reason", a.language().Explain(err)))
	}
}

// preferences is the Settings screen.
type preferences struct {
	app    *App
	cursor ui.Cursor
}

func (s *preferences) items() []ui.Item {
	a := s.app
	language := a.settings.Language
	if a.Language != "" {
		language = a.Language
	}
	items := []ui.Item{
		{Label: a.say("common.name"), Value: a.playerName(), Press: s.rename},
		ui.Choice(a.say("settings.language"), language, settings.Languages(), s.title, func(language string) {
			a.Language = ""
			a.change(func(s *settings.Settings) { s.Language = language })
		}),
		ui.Choice(a.say("settings.theme"), a.settings.Theme, settings.Themes(), s.title, func(theme string) {
			a.change(func(s *settings.Settings) { s.Theme = theme })
		}),
		a.toggle(a.say("settings.ascii"), a.settings.ASCII, func(on bool) { a.change(func(s *settings.Settings) { s.ASCII = on }) }),
		a.toggle(a.say("settings.hide_invitation"), a.settings.HideInvitation, func(on bool) {
			a.change(func(s *settings.Settings) { s.HideInvitation = on })
		}),
	}
	for action := range settings.Actions {
		items = append(items, ui.Item{Label: a.actionTitle(action), Value: a.keysOf(a.settings.Keys[action]), Press: func() {
			a.open(&rebinding{app: a, action: action})
		}})
	}
	return append(items, ui.Item{Label: a.say("settings.reset_keys"), Press: func() {
		a.change(func(s *settings.Settings) { s.Keys = settings.Defaults().Keys })
	}})
}

func (s *preferences) title(choice string) string {
	switch a := s.app; choice {
	case settings.Auto:
		return a.say("settings.automatic")
	case "dark":
		return a.say("settings.dark")
	case "light":
		return a.say("settings.light")
	case "mono":
		return a.say("settings.mono")
	}
	return text.Language(choice).Name()
}

func (s *preferences) rename() {
	a := s.app
	a.open(&prompt{
		app: a, title: a.say("common.name"), advice: a.say("settings.name_advice"),
		field: ui.Field{Text: a.playerName(), MaxRunes: protocol.MaxNameRunes},
		accept: func(name string) {
			a.Name = ""
			a.change(func(s *settings.Settings) { s.Name = protocol.CleanName(name) })
		},
	})
}

func (s *preferences) key(key string) {
	if key = s.app.moving(key); back(key) {
		s.app.close(s)
	} else {
		s.cursor.Operate(key, s.items())
	}
}

func (s *preferences) draw(c *ui.Canvas) {
	const width = 46
	r := c.Page(c.Say("menu.settings"), "", ui.Hint{Key: "Enter", Does: c.Say("hint.choose")}, ui.Hint{Key: "←→", Does: c.Say("hint.change")}, backHint(c))
	form, sample := beside(r, width)
	c.Form(form, s.items(), &s.cursor)
	// The eight snakes show what a theme does.
	for seat := range theme.Skins {
		skin := c.Skin(seat)
		c.Write(sample.After(2), seat*min(max(sample.H/theme.Skins, 1), 2), ui.Styled(strings.Repeat(skin.Body, 4+seat*5%4), skin.Style).Add(":>", skin.Face))
	}
}

// rebinding collects an action's new keys.
type rebinding struct {
	floating
	app    *App
	action settings.Action
	keys   []string
}

func (*rebinding) typing() bool { return true }

func (s *rebinding) key(key string) {
	const maxKeys = 4
	switch name := settings.KeyName(key); {
	case key == "enter" && len(s.keys) > 0:
		s.app.change(func(changed *settings.Settings) { changed.Bind(s.action, s.keys) })
		s.app.close(s)
	case key == "enter" || key == "esc":
		s.app.close(s)
	case settings.Bindable(name) && !slices.Contains(s.keys, name) && len(s.keys) < maxKeys:
		s.keys = append(s.keys, name)
	}
}

func (s *rebinding) draw(c *ui.Canvas) {
	lines := ui.Wrapped(c.Say("settings.press_keys"), c.DialogWidth(), grid.Style{})
	c.Message(c.Bounds(), s.app.actionTitle(s.action), append(lines, nil, ui.Styled(s.app.keysOf(s.keys), c.Accent().Bolder())),
		ui.Hint{Key: "Enter", Does: c.Say("hint.done")}, ui.Hint{Key: "Esc", Does: c.Say("hint.cancel")})
}
