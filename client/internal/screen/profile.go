package screen

import (
	"cmp"
	"errors"
	"path/filepath"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A profile is who plays, in which language and with what look: their settings,
// with what the command line and the terminal say.
type profile struct {
	config   *Config
	settings settings.Settings
	env      terminal.Env
	// best is the most that the terminal can show.
	best theme.Theme
}

func (p *profile) language() text.Language {
	return text.Choose(p.config.Language, p.settings.Language, p.env.Locale())
}

func (p *profile) say(id string, pairs ...any) string { return p.language().Say(id, pairs...) }

func (p *profile) playerName() string {
	return cmp.Or(protocol.CleanName(p.config.Name), p.settings.Name,
		protocol.CleanName(cmp.Or(p.env.Get("USER"), p.env.Get("USERNAME"))), p.say("common.player"))
}

func (p *profile) theme() theme.Theme {
	t := p.best
	t.ASCII = t.ASCII || p.settings.ASCII
	switch p.settings.Theme {
	case "dark":
		t.Background = theme.Dark
	case "light":
		t.Background = theme.Light
	case "mono":
		t.Depth = theme.Mono
	}
	return t
}

// explain words an error for the screen: never with a private room's secret,
// which older servers put in their refusals, nor with a name that is to be hidden.
func (p *profile) explain(err error) string {
	if worded, ok := errors.AsType[explained](err); ok {
		return worded.text
	}
	if p.settings.HideInvitation {
		if nameless, found := p.language().Nameless(codeOf(err)); found {
			return nameless
		}
	}
	return secretEnding.ReplaceAllString(p.language().Explain(err), "")
}

// soloFile is empty where nothing is kept beyond the visit.
func (p *profile) soloFile() string {
	if p.config.SettingsFile == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(p.config.SettingsFile), "rivals.json")
}

func (p *profile) toggle(name, label string, on bool, set func(bool)) ui.Item {
	return ui.Choice(name, label, on, []bool{false, true}, func(on bool) string {
		if on {
			return p.say("common.yes")
		}
		return p.say("common.no")
	}, set)
}

// color is the one that the player likes their snake to have, or nil.
func (p *profile) color() *int {
	if p.settings.Color == 0 {
		return nil
	}
	return new(p.settings.Color - 1)
}
