package settings

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/plaintext"
	"snake.example/snake/protocol"
)

const version = 1

// A Problem is something wrong in the file.
type Problem struct{ text.Phrase }

// parse returns the defaults, changed by whatever in the file makes sense.
func parse(file []byte) (Settings, []Problem) {
	r := reader{Settings: Defaults(), text: plaintext.TOML(file)}
	if !utf8.ValidString(r.text) {
		return r.Settings, []Problem{{text.NewPhrase("settings_file.not_utf8")}}
	}
	var values map[string]any
	if err := toml.Unmarshal([]byte(r.text), &values); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		return r.Settings, []Problem{{text.NewPhrase("settings_file.not_toml", "line", line, "reason", strings.TrimPrefix(err.Error(), "toml: "))}}
	}
	if found, ok := wholeNumber(values["version"]); ok && found > version {
		return r.Settings, []Problem{{text.NewPhrase("settings_file.newer", "version", found)}}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		r.setting(name, values[name])
	}
	return r.Settings, r.problems
}

// wholeNumber forgives quotes around it.
func wholeNumber(value any) (int, bool) {
	n, err := strconv.Atoi(fmt.Sprint(value))
	return n, err == nil
}

type reader struct {
	Settings
	text     string
	problems []Problem
}

// spelling takes hide_invitation, hide-invitation and HideInvitation for one name.
func spelling(name string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "").Replace(name))
}

func (r *reader) setting(name string, value any) {
	switch spelling(name) {
	case "version":
		if _, ok := wholeNumber(value); !ok {
			r.wrong(name, "1")
		}
	case "name":
		if number, ok := value.(int64); ok {
			value = strconv.FormatInt(number, 10)
		}
		typed, ok := value.(string)
		if r.Name = protocol.CleanName(norm.NFC.String(typed)); !ok {
			r.wrong(name, `"ada"`)
		}
	case "language":
		if typed, ok := value.(string); ok {
			if language, found := text.Match(strings.TrimSpace(typed)); found { // zh-CN is zh
				value = string(language)
			}
		}
		r.choice(&r.Language, name, value, Languages())
	case "theme":
		r.choice(&r.Theme, name, value, Themes())
	case "color", "colour":
		if number, ok := wholeNumber(value); ok && number >= 0 && number <= protocol.Colors {
			r.Color = number
		} else {
			r.wrong(name, "0, 1, 32")
		}
	case "ascii":
		r.flag(&r.ASCII, name, value)
	case "hideinvitation":
		r.flag(&r.HideInvitation, name, value)
	case "keys":
		r.keys(name, value)
	default:
		r.unknown(name, []string{"name", "language", "theme", "color", "ascii", "hide_invitation", "keys", "version"})
	}
}

func (r *reader) choice(into *string, name string, value any, choices []string) {
	typed, _ := value.(string)
	if typed = strings.ToLower(strings.TrimSpace(typed)); slices.Contains(choices, typed) {
		*into = typed
	} else {
		r.wrong(name, `"`+strings.Join(choices, `", "`)+`"`)
	}
}

func (r *reader) flag(into *bool, name string, value any) {
	switch strings.ToLower(fmt.Sprint(value)) {
	case "true", "yes", "on", "1":
		*into = true
	case "false", "no", "off", "0":
		*into = false
	default:
		r.wrong(name, "true, false")
	}
}

func (r *reader) keys(table string, value any) {
	actions, ok := value.(map[string]any)
	if !ok {
		r.wrong(table, "[keys]")
	}
	owners := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		action := slices.Index(actionNames(), spelling(name))
		if action < 0 {
			r.unknown(name, actionNames())
			continue
		}
		listed, isList := actions[name].([]any)
		if !isList {
			listed = []any{actions[name]}
		}
		keys, before := []string{}, len(r.problems)
		for _, item := range listed {
			switch key := KeyName(fmt.Sprint(item)); {
			case !Bindable(key):
				r.report(text.NewPhrase("settings_file.bad_key", "line", r.line(name), "key", strconv.Quote(key)))
			case owners[key] == "":
				keys, owners[key] = append(keys, key), name
			case owners[key] != name:
				r.report(text.NewPhrase("settings_file.key_twice", "line", r.line(name), "key", strconv.Quote(key), "first", owners[key], "second", name))
			}
		}
		if len(r.problems) == before {
			r.Bind(Action(action), keys)
		}
	}
}

func (r *reader) report(p text.Phrase) { r.problems = append(r.problems, Problem{p}) }

func (r *reader) wrong(name, examples string) {
	r.report(text.NewPhrase("settings_file.bad_value", "line", r.line(name), "setting", name, "examples", examples))
}

func (r *reader) unknown(name string, known []string) {
	r.report(text.NewPhrase("settings_file.unknown", "line", r.line(name), "setting", strconv.Quote(name), "known", strings.Join(known, ", ")))
}

// line finds where a setting is written.
func (r *reader) line(name string) int {
	pattern, err := regexp.Compile(`(?m)(^[ \t\[]*|[.{,] *)["']?` + regexp.QuoteMeta(name) + `["']?[ \t]*[=\].]`)
	if err != nil {
		return 1
	}
	if at := pattern.FindStringIndex(r.text); at != nil {
		return 1 + strings.Count(r.text[:at[0]], "\n")
	}
	return 1
}
