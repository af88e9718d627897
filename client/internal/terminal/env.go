package terminal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/theme"
)

// Env is an environment, as NAME=VALUE.
type Env []string

// Get returns the last value given for name.
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// Locale names the language that messages should be in, such as "zh_CN.UTF-8".
func (e Env) Locale() string { return cmp.Or(e.Get("LC_ALL"), e.Get("LC_MESSAGES"), e.Get("LANG")) }

// charset takes a locale that names no character set for UTF-8.
func (e Env) charset() string {
	locale, _, _ := strings.Cut(strings.ToLower(cmp.Or(e.Get("LC_ALL"), e.Get("LC_CTYPE"), e.Get("LANG"))), "@")
	if locale == "c" || locale == "posix" {
		return "us-ascii"
	}
	_, charset, _ := strings.Cut(locale, ".")
	return cmp.Or(charset, "utf-8")
}

func (e Env) unicode() bool { return strings.HasPrefix(e.charset(), "utf") }

// background reads COLORFGBG, such as "0;15", which some terminals set.
func (e Env) background() theme.Background {
	pair := e.Get("COLORFGBG")
	switch n, err := strconv.Atoi(pair[strings.LastIndex(pair, ";")+1:]); {
	case err != nil:
		return theme.Unknown
	case n == 7 || n > 8:
		return theme.Light
	}
	return theme.Dark
}
