package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/pelletier/go-toml/v2"

	"snake.example/snake/client/plaintext"
)

const maxConfigBytes = 64 << 10

// BeforeResolve lets the --config file fill in what no flag or variable gave.
func (c *commandLine) BeforeResolve(ctx *kong.Context) error {
	flags := ctx.Model.Flags
	path, _ := ctx.FlagValue(flagNamed(flags, "config")).(string)
	if path == "" {
		return nil
	}
	text, err := readConfig(path)
	if err != nil {
		return fmt.Errorf("can't read the settings file: %w", err)
	}
	values, err := parseConfig(path, text, flags)
	if err != nil {
		return err
	}
	ctx.AddResolver(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		// Left to itself, kong would put the file over the environment.
		if value, given := values[flag]; given && os.Getenv(flag.Envs[0]) == "" {
			return value, nil
		}
		return nil, nil
	}))
	return nil
}

func readConfig(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxConfigBytes+1))
	if len(text) > maxConfigBytes {
		return nil, fmt.Errorf("%s is over %d KiB", path, maxConfigBytes>>10)
	}
	return text, err
}

// parseConfig returns what a settings file gives each flag, spelled as on a
// command line. Its errors never quote a whole line, which may hold a secret.
func parseConfig(path string, saved []byte, flags []*kong.Flag) (map[*kong.Flag]string, error) {
	text := []byte(plaintext.TOML(saved))
	var settings map[string]any
	if err := toml.Unmarshal(text, &settings); err != nil {
		return nil, syntaxError(path, err)
	}
	values := map[*kong.Flag]string{}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		flag, value, err := readSetting(key, settings[key], filepath.Dir(path), flags)
		if _, twice := values[flag]; twice {
			err = fmt.Errorf("%s is set twice", flag.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s%s: %w", path, lineOf(key, text), err)
		}
		if value != "" {
			values[flag] = value
		}
	}
	return values, nil
}

func syntaxError(path string, err error) error {
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := located.Position()
		path += fmt.Sprintf(", line %d, column %d", line, column)
	}
	return fmt.Errorf(`%s: %s. Write each setting once, as name = "value", in UTF-8; put a path with backslashes in 'single quotes'`,
		path, strings.TrimPrefix(err.Error(), "toml: "))
}

func readSetting(key string, setting any, folder string, flags []*kong.Flag) (*kong.Flag, string, error) {
	if _, isTable := setting.(map[string]any); isTable {
		return nil, "", fmt.Errorf("there is no section %q: settings stand at the top level, named like the flags", key)
	}
	flag := flagNamed(flags, key)
	if flag == nil || !settable(flag) {
		return nil, "", fmt.Errorf("there is no setting %q%s", key, suggestion(key, flags))
	}
	if on, isBool := setting.(bool); isBool && flag.Target.Type() == reflect.TypeFor[turnedOff]() {
		setting = strconv.FormatBool(on)
	}
	value, ok := flagText(setting, flag.IsSlice())
	if !ok {
		return nil, "", fmt.Errorf(`%s must be a whole number or text in quotes, as in %s = "%s"`, key, key, flag.PlaceHolder)
	}
	if value == "" {
		return flag, "", nil
	}
	if flag.Tag.Type == "path" && !filepath.IsAbs(value) && !strings.HasPrefix(value, "~/") {
		value = filepath.Join(folder, value)
	}
	// Trying the value now finds a mistake while its line is still known.
	scan := kong.Scan().PushTyped(value, kong.FlagValueToken)
	if err := flag.Mapper.Decode(&kong.DecodeContext{Value: flag.Value, Scan: scan}, reflect.New(flag.Target.Type()).Elem()); err != nil {
		return nil, "", fmt.Errorf("%s: %w", key, err)
	}
	return flag, value, nil
}

func flagText(setting any, listAllowed bool) (string, bool) {
	switch setting := setting.(type) {
	case string:
		return setting, true
	case int64:
		return strconv.FormatInt(setting, 10), true
	case []any:
		items := make([]string, len(setting))
		for i, item := range setting {
			var ok bool
			if items[i], ok = flagText(item, false); !ok {
				return "", false
			}
		}
		return kong.JoinEscaped(items, ','), listAllowed
	}
	return "", false
}

func settable(flag *kong.Flag) bool { return len(flag.Envs) > 0 && flag.Name != "config" }

// flagNamed takes max-rooms, max_rooms and MaxRooms for one name.
func flagNamed(flags []*kong.Flag, name string) *kong.Flag {
	for _, flag := range flags {
		if letters(flag.Name) == letters(name) {
			return flag
		}
	}
	return nil
}

func letters(name string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "").Replace(name))
}

// suggestion names the setting that begins and ends most like key.
func suggestion(key string, flags []*kong.Flag) string {
	hint, best := "; snake-server --help lists them", 0
	typed := letters(key)
	for _, flag := range flags {
		name := letters(flag.Name)
		shorter, head, tail := min(len(name), len(typed)), 0, 0
		for head < shorter && name[head] == typed[head] {
			head++
		}
		for head+tail < shorter && name[len(name)-1-tail] == typed[len(typed)-1-tail] {
			tail++
		}
		if alike := head + tail; settable(flag) && alike > best && 2*alike >= max(len(name), len(typed)) {
			hint, best = fmt.Sprintf("; did you mean %q?", flag.Name), alike
		}
	}
	return hint
}

// lineOf says where key is set, if it is written plainly enough to be found.
func lineOf(key string, text []byte) string {
	for i, line := range strings.Split(string(text), "\n") {
		if end := strings.IndexAny(line, "=]."); end >= 0 && strings.Trim(line[:end], " \t\"'[") == key {
			return fmt.Sprintf(", line %d", i+1)
		}
	}
	return ""
}
