package settings

import (
	"fmt"

	"snake.example/snake/client/internal/text"
)

// Phrase returns the catalogue's entry for the problem.
func (p Problem) Phrase() text.Phrase {
	switch a := p.Args; p.Format {
	case "it can't be read (%v)":
		return text.NewPhrase("settings_file.unreadable", "reason", a[0])
	case "it is larger than %d KiB":
		return text.NewPhrase("settings_file.too_large", "kib", a[0])
	case "it is not UTF-8 text; save it as UTF-8":
		return text.NewPhrase("settings_file.not_utf8")
	case "it is from a newer snake-client (version %d); upgrade to use it":
		return text.NewPhrase("settings_file.newer", "version", a[0])
	case `line %d is not valid TOML (%s); a line looks like name = "ada"`:
		return text.NewPhrase("settings_file.not_toml", "line", a[0], "reason", a[1])
	case `line %d: %q is not a key that can be set; use one character or a name such as "space"`:
		return text.NewPhrase("settings_file.bad_key", "line", a[0], "key", fmt.Sprintf("%q", a[1]))
	case "line %d: %s takes a value such as %s":
		return text.NewPhrase("settings_file.bad_value", "line", a[0], "setting", a[1], "examples", a[2])
	case "line %d: the key %q is given to both %s and %s":
		return text.NewPhrase("settings_file.key_twice", "line", a[0], "key", fmt.Sprintf("%q", a[1]), "first", a[2], "second", a[3])
	case "line %d: there is no setting %q here; there are %s":
		return text.NewPhrase("settings_file.unknown", "line", a[0], "setting", fmt.Sprintf("%q", a[1]), "known", a[2])
	}
	return text.NewPhrase("settings_file.unreadable", "reason", p.Error())
}
