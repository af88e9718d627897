package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/plaintext"
)

const maxFileBytes = 64 << 10

// Load reads the file at path, which need not exist. Whatever has a problem
// keeps its default.
func Load(path string) (Settings, []Problem) {
	_, s, problems := load(path)
	return s, problems
}

func load(path string) ([]byte, Settings, []Problem) {
	file, err := read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, Defaults(), nil
	case err != nil:
		return nil, Defaults(), []Problem{{text.NewPhrase("settings_file.unreadable", "reason", err)}}
	case len(file) > maxFileBytes:
		return nil, Defaults(), []Problem{{text.NewPhrase("settings_file.too_large", "kib", maxFileBytes>>10)}}
	}
	s, problems := parse(file)
	return file, s, problems
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
}

// Update applies change to the file as it is now, keeping its comments. A file
// with a Problem is left alone, and that is the error.
func Update(path string, change func(*Settings)) error {
	file, before, problems := load(path)
	if len(problems) > 0 {
		return problems[0]
	}
	after := before
	change(&after)
	text, edited := edit(plaintext.TOML(file), before, after)
	if len(file) == 0 || !edited {
		text = render(after)
	}
	// A layout that can't be edited is lost, and so are comments in a local code page.
	if len(file) > 0 && (!edited || !utf8.Valid(file)) {
		if err := replace(path+".old", file); err != nil {
			return err
		}
	}
	return replace(path, []byte(text))
}

type entry struct{ name, value, comment string }

// entries lists the top-level settings, and then those under [keys].
func entries(s Settings) (top, keys []entry) {
	top = []entry{
		{"name", strconv.Quote(s.Name), "Empty means your user name."},
		{"language", strconv.Quote(s.Language), strings.Join(Languages(), ", ")},
		{"theme", strconv.Quote(s.Theme), strings.Join(Themes(), ", ")},
		{"color", strconv.Itoa(s.Color), "Your snake's, from 1 to 32. With 0 you get one that is free."},
		{"ascii", strconv.FormatBool(s.ASCII), "Draw with ASCII characters only."},
		{"hide_invitation", strconv.FormatBool(s.HideInvitation), "Keep links and room names off the screen."},
	}
	for action, name := range actionNames() {
		quoted := make([]string, len(s.Keys[action]))
		for i, key := range s.Keys[action] {
			quoted[i] = strconv.Quote(key)
		}
		keys = append(keys, entry{name: name, value: "[" + strings.Join(quoted, ", ") + "]"})
	}
	return top, keys
}

func render(s Settings) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Settings of snake-client.\nversion = %d\n", version)
	top, keys := entries(s)
	for _, e := range top {
		fmt.Fprintf(&text, "\n# %s\n%s = %s\n", e.comment, e.name, e.value)
	}
	text.WriteString("\n# One character, or a name such as \"up\", \"space\", \"tab\" or \"f1\".\n[keys]\n")
	for _, e := range keys {
		fmt.Fprintf(&text, "%s = %s\n", e.name, e.value)
	}
	return text.String()
}

// edit changes only the values that differ. It fails on layouts that it does
// not know, such as an inline table, which reading the result back reveals.
func edit(text string, before, after Settings) (string, bool) {
	oldTop, oldKeys := entries(before)
	top, keys := entries(after)
	for i, e := range top {
		if e != oldTop[i] {
			text = set(text, e, 0)
		}
	}
	header := regexp.MustCompile(`(?mi)^[ \t]*\[[ \t]*keys[ \t]*\].*\n`)
	for i, e := range keys {
		if e == oldKeys[i] {
			continue
		}
		if !header.MatchString(text) {
			text += "\n[keys]\n"
		}
		text = set(text, e, header.FindStringIndex(text)[1])
	}
	got, problems := parse([]byte(text))
	gotTop, gotKeys := entries(got)
	return text, len(problems) == 0 && reflect.DeepEqual(gotTop, top) && reflect.DeepEqual(gotKeys, keys)
}

// set replaces an entry's value, or else adds its line at an offset.
func set(text string, e entry, offset int) string {
	const quoted = `"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`
	line := regexp.MustCompile(`(?mi)^[ \t]*` + strings.NewReplacer("_", "[_-]?", "color", "colou?r").Replace(e.name) + `[ \t]*=[ \t]*(` + quoted + `|\[(?:` + quoted + `|[^\]"'#])*\]|\w+)`)
	if at := line.FindStringSubmatchIndex(text); at != nil {
		return text[:at[2]] + e.value + text[at[3]:]
	}
	return text[:offset] + e.name + " = " + e.value + "\n" + text[offset:]
}

// replace writes beside the file and renames, so a full disk spoils nothing.
func replace(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".settings-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
