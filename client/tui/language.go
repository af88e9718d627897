package tui

import (
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A Language is one of Languages. It lets a command print in the words that the
// screens use.
type Language string

// Languages lists the tags of the client's languages, such as "en" and "zh".
func Languages() []Language {
	var tags []Language
	for _, language := range text.Languages() {
		tags = append(tags, Language(language))
	}
	return tags
}

// ChooseLanguage returns the language asked for, or else that of the settings
// file, or else that of the locale in env. Each may be empty.
func ChooseLanguage(asked, settingsFile string, env []string) Language {
	chosen, _ := settings.Load(settingsFile) // the screens report its problems
	return Language(text.Choose(asked, chosen.Language, terminal.Env(env).Locale()))
}

// Explain says an error of a server, of package client or of package replay in
// this language. Any other error keeps its text.
func (l Language) Explain(err error) string { return text.Language(l).Explain(err) }

// Mode returns a mode's title.
func (l Language) Mode(name string) string { return text.Language(l).Mode(name) }

// Speed returns a speed's title.
func (l Language) Speed(speed protocol.Speed) string { return text.Language(l).Speed(speed) }

// Environ is the process's environment for ChooseLanguage. On Windows, which
// has no LANG, it also holds the user's language.
func Environ() []string { return terminal.OwnEnv() }
