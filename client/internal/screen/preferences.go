package screen

import (
	"cmp"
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
		{Name: "settings/name", Label: a.say("common.name"), Value: a.playerName(), Press: s.rename},
		{Name: "settings/devices", Label: a.say("link.title"), Press: func() { openDevices(a) }},
		ui.Choice("settings/language", a.say("settings.language"), language, settings.Languages(), s.title, func(language string) {
			a.Language = ""
			a.change(func(s *settings.Settings) { s.Language = language })
		}),
		ui.Choice("settings/theme", a.say("settings.theme"), a.settings.Theme, settings.Themes(), s.title, func(theme string) {
			a.change(func(s *settings.Settings) { s.Theme = theme })
		}),
		colorSetting(a),
		a.toggle("settings/ascii", a.say("settings.ascii"), a.settings.ASCII, func(on bool) { a.change(func(s *settings.Settings) { s.ASCII = on }) }),
		a.toggle("settings/hide-invitation", a.say("settings.hide_invitation"), a.settings.HideInvitation, func(on bool) {
			a.change(func(s *settings.Settings) { s.HideInvitation = on })
		}),
		ui.Choice("settings/keyboard", a.say("settings.keyboard"), a.settings.Layout(), settings.Layouts(), func(layout settings.Layout) string {
			return cmp.Or(string(layout), a.say("settings.own_keys"))
		}, s.useLayout),
	}
	for action := range settings.Actions {
		items = append(items, ui.Item{Name: "settings/key", Label: a.actionTitle(action), Value: a.keysOf(a.settings.Keys[action]), Press: func() {
			a.open(&rebinding{app: a, action: action})
		}})
	}
	return append(items, ui.Item{Name: "settings/reset-keys", Label: a.say("settings.reset_keys"), Press: func() {
		a.change(func(s *settings.Settings) { s.Keys = settings.Defaults().Keys })
	}})
}

// useLayout asks before it replaces keys that the player has set.
func (s *preferences) useLayout(layout settings.Layout) {
	a := s.app
	use := func() { a.change(func(s *settings.Settings) { s.Keys = layout.Keys() }) }
	if a.settings.Layout() == "" {
		a.ask(a.say("settings.confirm_layout", "layout", string(layout)), a.say("hint.yes"), use)
	} else {
		use()
	}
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

func (s *preferences) rename() { askName(s.app, s.app.say("settings.name_advice"), func() {}) }

func askName(a *App, advice string, then func()) {
	a.open(&prompt{
		app: a, title: a.say("common.name"), advice: advice,
		field: ui.Field{Text: a.playerName(), MaxRunes: protocol.MaxNameRunes},
		accept: func(name string) {
			a.Name = ""
			a.change(func(s *settings.Settings) { s.Name = protocol.CleanName(name) })
			then()
		},
	})
}

func (s *preferences) controls() controls {
	return s.app.form(s.items(), &s.cursor, s.app.back("settings/back", s))
}

func (s *preferences) draw(c *ui.Canvas) {
	const width = 46
	r := c.Page(c.Say("menu.settings"), "", s.app.hintsOf(s)...)
	items := s.items()
	if c.Scale() > 1 {
		r = r.Center(2*width, c.RowsFor(len(items)))
	}
	form, sample := beside(r, width)
	c.Form(form, items, &s.cursor)
	// The eight snakes show what a theme does.
	for seat := range theme.Skins {
		skin := c.Skin(seat)
		c.Write(sample.After(2), seat*max(sample.H/theme.Skins, 1), ui.Styled(strings.Repeat(skin.Body, (4+seat*5%4)*min(c.Scale(), 2)), skin.Style).Add(":>", skin.Face))
	}
}

// rebinding collects an action's new keys.
type rebinding struct {
	floating
	app    *App
	action settings.Action
	keys   []string
}

func (s *rebinding) controls() controls {
	a := s.app
	return controls{commands: []command{
		{name: "rebind/key", keys: []string{anyKey}, press: s.add},
		on("rebind/done", a.say("hint.done"), func() {
			if a.close(s); len(s.keys) > 0 {
				a.change(func(changed *settings.Settings) { changed.Bind(s.action, s.keys) })
			}
		}, "enter"),
		on("rebind/cancel", a.say("hint.cancel"), func() { a.close(s) }, "esc"),
	}}
}

func (s *rebinding) add(key string) {
	const maxKeys = 4
	if settings.Bindable(key) && !slices.Contains(s.keys, key) && len(s.keys) < maxKeys {
		s.keys = append(s.keys, key)
	}
}

func (s *rebinding) draw(c *ui.Canvas) {
	lines := ui.Wrapped(c.Say("settings.press_keys"), c.DialogWidth(), grid.Style{})
	c.Message(c.Bounds(), s.app.actionTitle(s.action), append(lines, nil, ui.Styled(s.app.keysOf(s.keys), c.Accent().Bolder())), s.app.hintsOf(s)...)
}
