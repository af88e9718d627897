package terminal

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"

	"snake.example/snake/client/internal/theme"
)

// Env is an environment, as NAME=VALUE.
type Env []string

// OwnEnv is this process's environment. Windows has no LANG, so its language is added.
func OwnEnv() Env {
	env := Env(os.Environ())
	if locale := systemLocale(); locale != "" && env.Locale() == "" {
		env = append(env, "LC_MESSAGES="+locale)
	}
	return env
}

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

// A locale may spell a character set without its hyphens, as in "iso88591".
var charsetFamily = regexp.MustCompile(`^(iso)[-_]?(8859)[-_]?|^(euc|koi8|tis|big5)[-_]?`)

// encoding is ASCII, which every terminal shows, for a character set that is not known.
func (e Env) encoding() encoding.Encoding {
	if e.unicode() {
		return unicode.UTF8
	}
	name := strings.Trim(charsetFamily.ReplaceAllString(e.charset(), "$1-$2$3-"), "-")
	if name == "euc-cn" {
		name = "gbk"
	}
	// The web's index knows more names, but takes Latin-1 for a Windows code page.
	if known, _ := ianaindex.IANA.Encoding(name); known != nil {
		return known
	} else if known, _ := htmlindex.Get(name); known != nil {
		return known
	}
	ascii, _ := ianaindex.IANA.Encoding("us-ascii") // always there
	return ascii
}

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
