package settings

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"snake.example/snake/protocol"
)

const version = 1

// A Problem is something wrong in the file. Its Format is also the key of its
// translation.
type Problem struct {
	Format string
	Args   []any
}

func problem(format string, args ...any) Problem { return Problem{format, args} }

func (p Problem) Error() string { return fmt.Sprintf(p.Format, p.Args...) }

// parse returns the defaults, changed by whatever in the file makes sense.
func parse(file []byte) (Settings, []Problem) {
	r := reader{Settings: Defaults(), text: normalize(file)}
	if !utf8.ValidString(r.text) {
		return r.Settings, []Problem{problem("it is not UTF-8 text; save it as UTF-8")}
	}
	var values map[string]any
	if err := toml.Unmarshal([]byte(r.text), &values); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		return r.Settings, []Problem{problem(`line %d is not valid TOML (%s); a line looks like name = "ada"`, line, strings.TrimPrefix(err.Error(), "toml: "))}
	}
	if found, ok := values["version"].(int64); ok && found > version {
		return r.Settings, []Problem{problem("it is from a newer snake-client (version %d); upgrade to use it", found)}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		r.setting(name, values[name])
	}
	return r.Settings, r.problems
}

// pasted matches what a web page or a word processor leaves in TOML, and the
// strings and comments within which that must stay as it is.
var pasted = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|(\p{Zs})|[“”]([^“”"\n]*)[“”]`)

func unpaste(match string) string {
	switch parts := pasted.FindStringSubmatchIndex(match); {
	case parts[2] >= 0:
		return " "
	case parts[4] >= 0:
		return `"` + match[parts[4]:parts[5]] + `"`
	}
	return match
}

// normalize undoes what editors do to text: byte-order marks, UTF-16, other
// line ends, an end-of-file mark, no-break spaces and curly quotes.
func normalize(file []byte) string {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file); err == nil {
		file = text
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(bytes.TrimRight(file, "\x1a\x00")))
	return pasted.ReplaceAllStringFunc(text, unpaste)
}

type reader struct {
	Settings
	text     string
	problems []Problem
}

// spelling forgives case, and a hyphen for an underscore.
func spelling(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }

func (r *reader) setting(name string, value any) {
	switch spelling(name) {
	case "version":
		if _, ok := value.(int64); !ok {
			r.wrong(name, "1")
		}
	case "name":
		typed, ok := value.(string)
		if r.Name = protocol.CleanName(typed); !ok {
			r.wrong(name, `"ada"`)
		}
	case "language":
		if typed, ok := value.(string); ok {
			value, _, _ = strings.Cut(spelling(typed), "_") // zh-CN is zh
		}
		r.choice(&r.Language, name, value, Languages())
	case "theme":
		r.choice(&r.Theme, name, value, Themes())
	case "ascii":
		r.flag(&r.ASCII, name, value)
	case "hide_invitation":
		r.flag(&r.HideInvitation, name, value)
	case "keys":
		r.keys(name, value)
	default:
		r.unknown(name, []string{"name", "language", "theme", "ascii", "hide_invitation", "keys", "version"})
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
				r.report(problem(`line %d: %q is not a key that can be set; use one character or a name such as "space"`, r.line(name), key))
			case owners[key] == "":
				keys, owners[key] = append(keys, key), name
			case owners[key] != name:
				r.report(problem("line %d: the key %q is given to both %s and %s", r.line(name), key, owners[key], name))
			}
		}
		if len(r.problems) == before {
			r.Bind(Action(action), keys)
		}
	}
}

func (r *reader) report(p Problem) { r.problems = append(r.problems, p) }

func (r *reader) wrong(name, examples string) {
	r.report(problem("line %d: %s takes a value such as %s", r.line(name), name, examples))
}

func (r *reader) unknown(name string, known []string) {
	r.report(problem("line %d: there is no setting %q here; there are %s", r.line(name), name, strings.Join(known, ", ")))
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
